// Keeps a registered player's settings in step with the server. theme.js has already taken in the page's.
import { api, onApiError } from "./api.js";
import { PREFIX, recall, remember } from "./storage.js";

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
const unlike = (choices, others) =>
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

  /** @param {Choices} browsers what an account starts with, if it has no settings yet */
  start(browsers) {
    addEventListener("storage", ({ key }) => key === `${PREFIX}account` && this.#update(() => ({})));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#update(() => ({})));
    addEventListener("online", () => this.#send());
    document.addEventListener("visibilitychange", () => document.hidden || this.#look());
    if (!this.isSignedIn) return;
    // What has arrived, though its reply was lost, must not be sent again over a later change.
    this.#update(({ settings, changedAt, unsent }) => ({
      unsent: changedAt ? unlike(unsent, settings) : { ...browsers, ...unsent },
    }));
    this.#send();
  }

  /** @param {Choices} changes */
  change(changes) {
    this.#update(({ unsent }) => ({ unsent: { ...unsent, ...changes } }));
    this.#send();
  }

  /** @param {(account: Account) => Partial<Account>} revise starts from what any tab last stored */
  #update(revise) {
    /** @type {Account | null} */
    const before = recall("account") ?? this.#account;
    this.#account = before && { ...before, ...revise(before) };
    if (JSON.stringify(before) !== JSON.stringify(this.#account)) remember("account", this.#account);
    this.onChange();
  }

  /**
   * @param {string} player who was signed in when it was asked for
   * @param {{settings: Choices, changed_at: string | null}} reply
   * @param {Choices} [sent]
   */
  #take(player, { settings, changed_at: changedAt }, sent) {
    this.#update((account) => {
      const isOvertaken = !sent && (changedAt ?? "") < (account.changedAt ?? "");
      if (account.player !== player || isOvertaken) return {};
      return { settings: renamed(settings, forBrowser), changedAt, unsent: unlike(account.unsent, sent ?? {}) };
    });
  }

  /** Another device may have changed something while this tab was out of sight. */
  #look() {
    const player = this.#account?.player;
    if (player)
      api("GET", "/me/settings").then(
        (reply) => this.#take(player, reply),
        onApiError(() => {}),
      );
  }

  async #send() {
    clearTimeout(this.#retry);
    const { player, unsent = {} } = this.#account ?? {};
    if (this.#isSending || !player || !Object.keys(unsent).length) return;
    this.#isSending = true;
    const request = api("PATCH", "/me/settings", renamed(unsent, forServer)).finally(() => (this.#isSending = false));
    await request.then(
      (reply) => {
        this.#take(player, reply, unsent);
        this.#send();
      },
      onApiError((error) => {
        const refused = forBrowser(error.field ?? "");
        if (error.isPassing) this.#retry = setTimeout(() => this.#send(), Math.max(RETRY_MS, error.retryAfterMs));
        if (!(refused in unsent)) return;
        // One that the server does not know must not hold up the others.
        this.#update((account) => ({ unsent: unlike(account.unsent, { [refused]: unsent[refused] }) }));
        this.#send();
      }),
    );
  }
}
