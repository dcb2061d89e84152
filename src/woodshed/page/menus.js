// Gives an open menu the arrow keys, and closes it when its screen goes.
// In a browser Flutter's menus heed only Tab and Escape, so this presses those for the person.

const SHIFT = { key: "Shift", code: "ShiftLeft", location: 1, shiftKey: true };

/** @param {import("./connection.js").Connection} connection */
export function steerMenus(connection) {
  const page = document.documentElement;
  let toChosen = 0;  // how many Tabs lead to the chosen item, while none has the focus
  let moving = Promise.resolve();
  connection.on("menu", ({ isOpen, mustClose, chosen = 0 }) => {
    if (mustClose && isShown()) press("Escape");
    page.toggleAttribute("data-menu", isOpen);
    toChosen = chosen + 1;
  });
  // A click, Escape or Enter closes a menu. If a redraw has taken its button, Python is not told.
  const noteClosed = () => page.removeAttribute("data-menu");
  addEventListener("click", noteClosed, true);
  addEventListener("keydown", (event) => {
    if (["Escape", "Enter"].includes(event.key)) noteClosed();
    if (event.key === "Tab") toChosen = 0;
    if (!isShown() || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const [times, isBack] = toChosen ? [toChosen, false] : [1, event.key === "ArrowUp"];
    toChosen = 0;
    moving = moving.then(() => tab(times, isBack));
  }, true);
}

const isShown = () => document.documentElement.hasAttribute("data-menu");

/** @param {number} times @param {boolean} isBack */
async function tab(times, isBack) {
  for (let count = 0; count < times && isShown(); count++) {
    if (isBack) dispatch("keydown", SHIFT);
    press("Tab", isBack);
    if (isBack) dispatch("keyup", { ...SHIFT, shiftKey: false });
    await new Promise((done) => setTimeout(done));  // Flutter moves the focus a moment later
  }
}

/** @param {string} key */
function press(key, shiftKey = false) {
  for (const kind of ["keydown", "keyup"]) dispatch(kind, { key, code: key, shiftKey });
}

/** @param {string} kind @param {KeyboardEventInit} key */
function dispatch(kind, key) {
  document.activeElement?.dispatchEvent(new KeyboardEvent(kind, { ...key, bubbles: true, cancelable: true }));
}
