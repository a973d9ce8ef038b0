// localStorage can be blocked or full. The game then works without it.
export const PREFIX = "faceup:";

/** @typedef {"localStorage" | "sessionStorage"} Area by name, since `window.localStorage` throws if blocked */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any}
 */
export function readStored(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null removes the key
 * @param {Area} [area]
 */
export function writeStored(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is blocked or full.
  }
}

/** @param {string} prefix */
export function storedKeys(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + prefix));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
