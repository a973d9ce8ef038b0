// Lets a guest replace their generated name as they enter a tournament.
import { ApiError } from "../lib/api.js";
import { isolated } from "../lib/format.js";

/** Registered players have none. */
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
    if (!(nameBox && field === "player_name" && suggestion)) throw error;
    nameBox.value = suggestion;
    const message = `“${isolated(typed)}” is taken on this site. Will “${isolated(suggestion)}” do?`;
    throw new ApiError({ code, message, field });
  });
}
