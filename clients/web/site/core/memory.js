// What this browser remembers between visits. Where storage is blocked, it remembers until the page closes.

/** @typedef {"token" | "pass" | "theme" | "game" | "bot" | "commitment" | "moves"} Key */

/** @type {Map<Key, string | null>} */
const unsaved = new Map();

/** @param {Key} key */
export function recall(key) {
  return unsaved.has(key) ? unsaved.get(key) : stored(key);
}

/** @param {Key} key */
function stored(key) {
  try {
    return localStorage.getItem(`samedeal.${key}`);
  } catch {
    return null;
  }
}

/** @param {Key} key @param {string | null} value @returns {boolean} Whether it will outlast the page. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`samedeal.${key}`);
    else localStorage.setItem(`samedeal.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return !unsaved.has(key);
}
