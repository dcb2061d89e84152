// Choices that belong to this browser. A key ends with its format's version.

/** @param {string} key @returns {object} */
export function remembered(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}");
  } catch {
    return {};  // the browser blocks storage
  }
}

/** @param {string} key @param {object} chosen */
export function remember(key, chosen) {
  try {
    localStorage.setItem(key, JSON.stringify(chosen));
  } catch {
    // They then last as long as the page.
  }
}
