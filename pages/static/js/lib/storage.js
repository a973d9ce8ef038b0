// localStorage can be blocked or full. The game then works on, and only forgets.
export const PREFIX = "faceup:";

/** @typedef {"localStorage" | "sessionStorage"} Area by name, since even to touch a blocked one throws */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any}
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets the key
 * @param {Area} [area]
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // See above.
  }
}

/** @param {string} start */
export function keysFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
