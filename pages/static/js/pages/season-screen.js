// A season on a projector. Its live regions follow the season from round to round.
import { followServerClock, serverNow } from "../lib/clock.js";
import { stayAwake } from "../lib/stay-awake.js";
import { timeLeft } from "../tournament/format.js";
import "./live-region.js";

/** It draws in a shadow root, so that a live region still finds its own markup unchanged. */
class TimeLeft extends HTMLElement {
  connectedCallback() {
    const left = Date.parse(this.getAttribute("until") ?? "") - serverNow();
    (this.shadowRoot ?? this.attachShadow({ mode: "open" })).textContent = timeLeft(Math.max(0, left));
  }
}

customElements.define("time-left", TimeLeft);
setInterval(() => /** @type {TimeLeft | null} */ (document.querySelector("time-left"))?.connectedCallback(), 250);
followServerClock();
stayAwake();
