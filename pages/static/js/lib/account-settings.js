// Keeps a player's stored settings in step with the server. theme.js has already applied those in the page.
import { api, ignoreApiError, onApiError } from "./api.js";
import { PREFIX, readStored, writeStored } from "./storage.js";

/** @import { Preferences } from "api-types" */

/** @typedef {Record<string, string | boolean>} Choices */

/**
 * @typedef {object} Account
 * @property {string | null} player null once they have signed out
 * @property {number} since when the page that showed this was rendered
 * @property {Choices} settings as the server last gave them
 * @property {string | null} changedAt
 * @property {Choices} unsent
 * @property {string | null} unsentBy
 */

const RETRY_MS = 5000;

/** @type {(name: string) => string} */
const forServer = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
/** @type {(name: string) => string} */
const forBrowser = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
/** @type {(choices: Choices, rename: (name: string) => string) => Choices} */
const renamed = (choices, rename) =>
  Object.fromEntries(Object.entries(choices).map(([name, value]) => [rename(name), value]));
/** @type {(choices: Choices, others: Choices) => Choices} */
const differences = (choices, others) =>
  Object.fromEntries(Object.entries(choices).filter(([name, value]) => others[name] !== value));

export class AccountSettings {
  /** @type {Account | null} */
  #account = JSON.parse(document.documentElement.dataset.account ?? "null");
  #isSending = false;
  #retry = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get isSignedIn() {
    return Boolean(this.#account?.player);
  }

  /** @returns {Choices} */
  get choices() {
    return this.#account?.player ? { ...this.#account.settings, ...this.#account.unsent } : {};
  }

  /** @param {Choices} browserSettings what an account starts with, if it has no settings yet */
  start(browserSettings) {
    addEventListener("storage", ({ key }) => key === `${PREFIX}account` && this.#update(() => ({})));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#update(() => ({})));
    addEventListener("online", () => this.#send());
    document.addEventListener("visibilitychange", () => document.hidden || this.#load());
    if (!this.isSignedIn) return;
    // A change that arrived but lost its reply is not sent again, as it could overwrite a later one.
    this.#update(({ settings, changedAt, unsent }) => ({
      unsent: changedAt ? differences(unsent, settings) : { ...browserSettings, ...unsent },
    }));
    this.#send();
  }

  /** @param {Choices} changes */
  change(changes) {
    this.#update(({ unsent }) => ({ unsent: { ...unsent, ...changes } }));
    this.#send();
  }

  /** @param {(account: Account) => Partial<Account>} getChanges starts from what any tab last stored */
  #update(getChanges) {
    /** @type {Account | null} */
    const before = readStored("account") ?? this.#account;
    this.#account = before && { ...before, ...getChanges(before) };
    if (JSON.stringify(before) !== JSON.stringify(this.#account)) writeStored("account", this.#account);
    this.onChange();
  }

  /**
   * @param {string} player who was signed in when it was asked for
   * @param {Preferences} reply
   * @param {Choices} [sent]
   */
  #applyReply(player, { settings, changed_at: changedAt }, sent) {
    this.#update((account) => {
      const isOutdated = !sent && (changedAt ?? "") < (account.changedAt ?? "");
      if (account.player !== player || isOutdated) return {};
      return { settings: renamed(settings, forBrowser), changedAt, unsent: differences(account.unsent, sent ?? {}) };
    });
  }

  /** Another device may have changed something while this tab was out of sight. */
  #load() {
    const player = this.#account?.player;
    if (player) api("GET", "/me/settings").then((reply) => this.#applyReply(player, reply), ignoreApiError);
  }

  async #send() {
    clearTimeout(this.#retry);
    const { player, unsent = {} } = this.#account ?? {};
    if (this.#isSending || !player || !Object.keys(unsent).length) return;
    this.#isSending = true;
    const request = api("PATCH", "/me/settings", renamed(unsent, forServer)).finally(() => (this.#isSending = false));
    await request.then(
      (reply) => {
        this.#applyReply(player, reply, unsent);
        this.#send();
      },
      onApiError((error) => {
        const refused = forBrowser(error.field ?? "");
        if (error.isTemporary) this.#retry = setTimeout(() => this.#send(), Math.max(RETRY_MS, error.retryAfterMs));
        if (!(refused in unsent)) return;
        // A refused setting is dropped, so that the others can be saved.
        this.#update((account) => ({ unsent: differences(account.unsent, { [refused]: unsent[refused] }) }));
        this.#send();
      }),
    );
  }
}
