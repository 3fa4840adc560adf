// The connection light, above the player list.

import { element, text } from "./common.js";

/** @typedef {import("./link.js").LinkState | "live" | "silent" | "paused"} LightState */

/** @type {HTMLButtonElement | undefined} */
let light;

/** @param {() => void} onClick */
export function createLight(onClick) {
  const button = element("button", { type: "button", className: "sb-light", onclick: onClick });
  light = button;
  Hooks.on("renderPlayers", (_app, html) => html.prepend(button));
  ui.players?.element?.prepend(button);
}

/**
 * @param {LightState} state
 * @param {string} [trouble] what is wrong with the server's journal
 */
export function showLight(state, trouble) {
  if (!light) return;
  light.dataset.state = state;
  light.textContent = text(trouble ? "light.journal" : `light.${state}`);
  light.title = trouble || text(`status.${state}`);
}
