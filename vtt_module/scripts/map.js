// Drawing squares on this client's map, and taking a click on it.

import { element, MODULE_ID, notify, text } from "./common.js";

/** @import { AimEffect, HighlightEffect } from "../types/protocol.js" */

/** @type {Record<string, number>} */
const COLOURS = { area: 0xe08a1e, safe: 0x2fae5b, provoking: 0xd8433b };
const SHOWN_MS = 60_000;
const AIMING_MS = 30_000;

/** @type {Map<string, {effect: HighlightEffect, timer: number}>} */
const shown = new Map();
let stopAiming = () => {};

/** @param {(command: string) => void} say */
export function watchMap(say) {
  Hooks.on("canvasReady", () => {
    stopAiming();
    for (const layer of shown.keys()) draw(layer);
  });
  Hooks.on("moveToken", () => clear("threats"));
  Hooks.on("combatTurnChange", () => {
    for (const layer of [...shown.keys()]) clear(layer);
  });
  Hooks.on("renderTokenHUD", (hud, html) => {
    const button = element("button", {
      type: "button",
      className: "control-icon sb-threats",
      title: text("threats"),
    });
    button.setAttribute("aria-label", text("threats"));
    button.append(element("img", { src: `modules/${MODULE_ID}/icons/threats.svg`, alt: "" }));
    button.addEventListener("click", () => say(`/sb threats ${hud.object?.document.uuid}`));
    (html.querySelector(".col.left") ?? html).append(button);
  });
}

/**
 * Every client is told; each decides whether it is meant.
 * @param {HighlightEffect | AimEffect} effect
 * @param {(command: string) => void} say
 */
export function showOnMap(effect, say) {
  if (effect.type === "aim") {
    if (effect.user === game.user.id) aim(effect.command, say);
    return;
  }
  const { whisper, layer } = effect;
  if (whisper && !whisper.users.includes(game.user.id) && !(whisper.gm && game.user.isGM)) return;
  for (const other of [...shown.keys()]) clear(other);
  shown.set(layer, { effect, timer: window.setTimeout(() => clear(layer), SHOWN_MS) });
  draw(layer);
}

/** @param {string} layer */
function clear(layer) {
  window.clearTimeout(shown.get(layer)?.timer);
  if (shown.delete(layer)) draw(layer);
}

/** @param {string} layer */
function draw(layer) {
  const grid = canvas.interface?.grid;
  const effect = shown.get(layer)?.effect;
  const name = `${MODULE_ID}.${layer}`;
  if (!grid || !canvas.scene) return;
  grid.addHighlightLayer(name);
  grid.clearHighlightLayer(name);
  if (effect?.scene !== canvas.scene.id) return;
  const { size } = canvas.scene.grid;
  for (const [kind, squares] of Object.entries(effect.squares)) {
    for (const [column = 0, row = 0] of squares) {
      grid.highlightPosition(name, { x: column * size, y: row * size, color: COLOURS[kind], alpha: 0.35 });
    }
  }
}

/**
 * @param {string} command which the square finishes
 * @param {(command: string) => void} say
 */
function aim(command, say) {
  stopAiming();
  const { stage, scene } = canvas;
  if (!stage || !scene) return;
  /** @param {PIXI.FederatedPointerEvent} event */
  const onClick = (event) => {
    // The right button pans the map.
    if (event.button !== 0) return;
    stopAiming();
    // The click is only for aiming: it must not also open a door or select a token.
    event.stopPropagation();
    const { x, y } = event.getLocalPosition(stage);
    say(`${command} ${Math.floor(x / scene.grid.size)},${Math.floor(y / scene.grid.size)}`);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => event.key === "Escape" && stopAiming();
  const timer = window.setTimeout(() => stopAiming(), AIMING_MS);
  stopAiming = () => {
    stage.off("pointerdowncapture", onClick);
    window.removeEventListener("keydown", onKey, true);
    window.clearTimeout(timer);
  };
  // A token keeps a click from bubbling up to the stage.
  stage.on("pointerdowncapture", onClick);
  window.addEventListener("keydown", onKey, true);
  notify("info", "aim");
}
