import { copy, share } from "../lib/share.js";

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.share) share(target.dataset.share, target);
  if (target.dataset.copy) copy(target.dataset.copy, target);
});
