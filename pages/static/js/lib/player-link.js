import { html } from "./dom.js";

const HIDDEN_NAME = "A hidden player";

/**
 * A name, which leads to its profile if it has one.
 * @param {{id?: string, name: string}} player
 */
export function playerLink({ id, name }) {
  const text = html("bdi", {}, name);
  return id && name !== HIDDEN_NAME ? html("a", { class: "player-link", href: `/players/${id}` }, text) : text;
}
