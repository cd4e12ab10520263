/** The player's choices, kept in this browser. */

const KEY = "samedeal.table";

export const settings = { sound: true, autoPlay: false, fourColours: false };

function apply() {
  document.documentElement.dataset.deck = settings.fourColours ? "four" : "two";
}

/** @param {keyof typeof settings} name @param {boolean} value */
export function choose(name, value) {
  settings[name] = value;
  apply();
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // Where storage is blocked, the choice lasts until the page closes.
  }
}

try {
  Object.assign(settings, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Where storage is blocked, the defaults stand.
}
apply();
