// An organiser's buttons on the full standings.
import { api, onApiError, retryIfOffline } from "../lib/api.js";
import { byId, dialog, showText } from "../lib/dom.js";

const confirmation = dialog("confirm-remove");

/**
 * @param {"PUT" | "DELETE"} method
 * @param {string} player
 */
function change(method, player) {
  retryIfOffline(() => api(method, `/tournaments/${confirmation.dataset.tournament}/entrants/${player}`)).then(
    () => location.reload(),
    onApiError((error) => {
      showText(byId("problem"), error.message);
      byId("problem").scrollIntoView({ block: "nearest" });
    }),
  );
}

// On the whole grid, since its rows are replaced as the standings change.
byId("grid").addEventListener("click", ({ target }) => {
  const { removes, restores, name } = target instanceof HTMLElement ? target.dataset : /** @type {DOMStringMap} */ ({});
  if (restores) change("PUT", restores);
  if (!removes) return;
  byId("remove-name").textContent = name ?? "";
  byId("remove-now").onclick = () => change("DELETE", removes);
  confirmation.showModal();
});
