// Decides when Flutter may paint. A slow device takes longer to paint a table than to load a sound,
// and a late sound is worse than a late picture. Times are in milliseconds.
(() => {
  // Frames wait a moment while a finger is down and as it lifts, and while a sound is loading.
  const DURING_A_TAP = 120, AFTER_A_TAP = 40, WHILE_LOADING = 120, LONGEST_WAIT = 160;
  // While a sound plays, Flet's player asks for every frame, though nothing may have changed.
  const BETWEEN_IDLE_FRAMES = 1000;
  // How long the picture may go on changing, after each kind of event.
  const REDRAW = 250, RIPPLE = 600, LONGEST_ANIMATION = 1200, FLING = 3000;

  const calm = matchMedia("(prefers-reduced-motion)"), sounding = new Set();
  let paintFrom = 0, stillFrom = 0;

  function changesFor(time) {
    stillFrom = Math.max(stillFrom, performance.now() + time);
  }
  for (const input of ["pointerdown", "pointerup", "keydown", "wheel", "resize"]) {
    addEventListener(input, () => changesFor(RIPPLE), {capture: true, passive: true});
  }
  addEventListener("pointermove", (move) => changesFor(move.buttons ? FLING : RIPPLE), true);
  new PerformanceObserver(() => changesFor(REDRAW)).observe({entryTypes: ["resource"]});
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", () => changesFor(calm.matches ? REDRAW : LONGEST_ANIMATION));
    }
  };

  addEventListener("pointerdown", () => { paintFrom = performance.now() + DURING_A_TAP; }, true);
  addEventListener("pointermove", (move) => { if (move.buttons) paintFrom = 0; }, true);
  addEventListener("click", () => { paintFrom = performance.now() + AFTER_A_TAP; }, true);
  const plainLoad = HTMLMediaElement.prototype.load;
  HTMLMediaElement.prototype.load = function () {
    paintFrom = performance.now() + WHILE_LOADING;
    this.addEventListener("playing", begin);
    for (const event of ["pause", "emptied", "error"]) this.addEventListener(event, end);
    return plainLoad.call(this);
  };
  function begin() {
    paintFrom = 0;
    sounding.add(this);
  }
  function end() {
    sounding.delete(this);
  }

  const plainFrame = requestAnimationFrame;
  window.requestAnimationFrame = (paint) => {
    const asked = performance.now();
    let wanted = asked;
    return plainFrame(function whenDue(time) {
      const now = performance.now();
      const idle = sounding.size > 0 && stillFrom < now && now < asked + BETWEEN_IDLE_FRAMES;
      if (idle) wanted = now;
      if (idle || now < Math.min(paintFrom, wanted + LONGEST_WAIT)) plainFrame(whenDue);
      else paint(time);
    });
  };
})();
