import { recall, remember } from "./storage.js";

const DEFAULTS = {
  theme: "system",
  fourColours: false,
  showMovable: false,
  showHosts: false,
  oneTap: false,
  autoPlay: false,
  autoFinish: true,
  openStock: true,
};

/** @typedef {keyof typeof DEFAULTS} Setting */

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...recall("settings") };

/** @type {((name: Setting) => void)[]} */
const watchers = [];

/** @param {(name: Setting) => void} watcher */
export function watchSettings(watcher) {
  watchers.push(watcher);
}

/**
 * @param {Setting} name
 * @param {string | boolean} value
 */
export function changeSetting(name, value) {
  Object.assign(settings, { [name]: value });
  remember("settings", { ...recall("settings"), [name]: value });
  document.documentElement.dataset.theme = settings.theme;
  document.documentElement.toggleAttribute("data-four-colours", settings.fourColours);
  for (const watcher of watchers) watcher(name);
}

export function bindSettingControls() {
  for (const control of document.querySelectorAll("[data-setting]")) {
    const name = /** @type {Setting} */ (control.getAttribute("data-setting"));
    if (control instanceof HTMLInputElement) {
      control.checked = Boolean(settings[name]);
      control.addEventListener("change", () => changeSetting(name, control.checked));
    } else if (control instanceof HTMLSelectElement) {
      control.value = String(settings[name]);
      control.addEventListener("change", () => changeSetting(name, control.value));
    }
  }
}
