// Gives an open menu the arrow keys, and closes it when its screen goes.
// In a browser Flutter's menus heed only Tab and Escape, so this presses those for the person.

const SHIFT = { key: "Shift", code: "ShiftLeft", location: 1, shiftKey: true };

/** @param {import("./connection.js").Connection} connection */
export function steerMenus(connection) {
  const page = document.documentElement;
  connection.on("menu", ({ isOpen, mustClose }) => {
    if (mustClose && page.hasAttribute("data-menu")) press("Escape");
    page.toggleAttribute("data-menu", isOpen);
  });
  // These close a menu. If a redraw has taken its button away, Python is not told so.
  const noteClosed = () => page.removeAttribute("data-menu");
  addEventListener("click", noteClosed, true);
  addEventListener("keydown", (event) => {
    if (["Escape", "Enter"].includes(event.key)) noteClosed();
    if (!page.hasAttribute("data-menu") || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key === "ArrowDown") return press("Tab");
    dispatch("keydown", SHIFT);
    press("Tab", true);
    dispatch("keyup", { ...SHIFT, shiftKey: false });
  }, true);
}

/** @param {string} key */
function press(key, shiftKey = false) {
  for (const kind of ["keydown", "keyup"]) dispatch(kind, { key, code: key, shiftKey });
}

/** @param {string} kind @param {KeyboardEventInit} key */
function dispatch(kind, key) {
  document.activeElement?.dispatchEvent(new KeyboardEvent(kind, { ...key, bubbles: true, cancelable: true }));
}
