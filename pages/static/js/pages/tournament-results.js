import { share } from "../lib/share.js";

const control = document.getElementById("share");
control?.addEventListener("click", () => share(`${control.dataset.text}\n${control.dataset.link}`, control));
