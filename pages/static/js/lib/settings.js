// The browser has settings of its own. Those that the server stores for its player override them.
import { AccountSettings } from "./account-settings.js";
import { PREFIX, readStored, writeStored } from "./storage.js";

const DEFAULTS = {
  theme: "system",
  felt: "green",
  back: "lattice",
  fourColours: false,
  largeIndices: false,
  leftHanded: false,
  hideClock: false,
  sounds: false,
  showMovable: false,
  showHosts: false,
  oneTap: false,
  autoPlay: false,
  autoFinish: true,
  openStock: true,
};

/** @typedef {keyof typeof DEFAULTS} Setting */

const NAMES = /** @type {Setting[]} */ (Object.keys(DEFAULTS));

export const settings = { ...DEFAULTS };

/** @type {((name: Setting) => void)[]} */
const watchers = [];
let browserSettings = { ...readStored("settings") };
const account = new AccountSettings(refresh);

function refresh() {
  const chosen = { ...DEFAULTS, ...browserSettings, ...account.choices };
  const changed = NAMES.filter((name) => chosen[name] !== settings[name]);
  for (const name of changed) Object.assign(settings, { [name]: chosen[name] });
  // For theme.js.
  document.documentElement.dispatchEvent(new CustomEvent("settings", { detail: settings }));
  for (const name of changed) for (const watcher of watchers) watcher(name);
}

function followOtherTabs() {
  browserSettings = readStored("settings") ?? browserSettings;
  refresh();
}

/** @param {(name: Setting) => void} watcher is also called for changes in other tabs, and on other devices */
export function watchSettings(watcher) {
  watchers.push(watcher);
}

/**
 * @param {Setting} name
 * @param {string | boolean} value
 */
export function changeSetting(name, value) {
  if (account.isSignedIn) return account.change({ [name]: value });
  browserSettings = { ...browserSettings, ...readStored("settings"), [name]: value };
  writeStored("settings", browserSettings);
  refresh();
}

export function bindSettingControls() {
  for (const control of document.querySelectorAll("[data-setting]")) {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
    const name = /** @type {Setting} */ (control.dataset.setting);
    const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
    const draw = () => {
      if (control instanceof HTMLSelectElement) control.value = String(settings[name]);
      else control.checked = isSwitch ? Boolean(settings[name]) : control.value === settings[name];
    };
    draw();
    watchSettings(draw);
    control.addEventListener("change", () => changeSetting(name, isSwitch ? control.checked : control.value));
  }
}

addEventListener("storage", ({ key }) => key === `${PREFIX}settings` && followOtherTabs());
addEventListener("pageshow", ({ persisted }) => persisted && followOtherTabs());
account.start(browserSettings);
refresh();
