// A guest's chance to say who they are, before their friends see a made-up name.
import { ApiError, api, ensurePlayer, untilHeard } from "../lib/api.js";

/** Registered players have none. */
export const nameBox = /** @type {HTMLInputElement | null} */ (document.getElementById("own-name"));

/** Makes sure that there is a player at this browser, under the name that they typed, if any. */
export async function introduce() {
  const player = await untilHeard(ensurePlayer);
  const name = nameBox?.value.trim();
  if (!name || name === player.name) return;
  await untilHeard(() => api("PATCH", "/me", { name })).catch((error) => {
    if (!(error instanceof ApiError && error.field)) throw error;
    const { code, suggestion } = error;
    if (nameBox && suggestion) nameBox.value = suggestion;
    throw new ApiError({ code, message: suggestion ? `“${name}” is taken on this site. Will “${suggestion}” do?` : error.message, field: "own_name" });
  });
}
