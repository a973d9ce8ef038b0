// Lets a guest replace their generated name, where others are about to see it. See parts/own_name.html.
import { api, ApiError, ensurePlayer, retryIfOffline } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { isolated } from "../lib/format.js";

/** Those who cannot change their name here have none. */
export const nameBox = /** @type {HTMLInputElement | null} */ (document.getElementById("own-name"));

/**
 * Sends the name that they typed with what they asked for, so that both happen or neither does.
 * @template T
 * @param {(naming: {player_name: string | null}) => Promise<T>} send
 */
export function withOwnName(send) {
  const typed = nameBox?.value.trim() ?? "";
  return send({ player_name: typed && typed !== nameBox?.defaultValue ? typed : null }).catch((error) => {
    const { code, field, suggestion } = error;
    if (!(nameBox && suggestion)) throw error;
    nameBox.value = suggestion;
    const message = `“${isolated(typed)}” is taken on this site. Will “${isolated(suggestion)}” do?`;
    throw new ApiError({ code, message, field });
  });
}

/** Before a request that takes no name. If they have typed none, it sends nothing. */
export function saveOwnName() {
  return withOwnName(async ({ player_name: name }) => {
    if (!(nameBox && name)) return;
    await retryIfOffline(ensurePlayer);
    const saved = await retryIfOffline(() => api("PATCH", "/me", { name })).catch((error) => {
      nameBox.focus();
      throw error;
    });
    nameBox.defaultValue = nameBox.value = saved.name;
    byId("naming").hidden = true;
  });
}
