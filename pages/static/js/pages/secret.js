import { byId } from "../lib/dom.js";
import { copy } from "../lib/share.js";

byId("copy").addEventListener("click", () => copy(byId("secret").textContent, byId("copy")));
