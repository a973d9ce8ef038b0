import { byId } from "../lib/dom.js";
import { copy } from "../lib/share.js";

byId("copy").addEventListener("click", () => copy(byId("secret").textContent, byId("copy")));
// So that a reload asks for this page, and does not offer to send the form again.
history.replaceState(null, "", byId("saved").getAttribute("action"));
