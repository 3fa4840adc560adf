/** The keys that move the selected tokens. Two that are down together make one diagonal step. */
import { stepToken } from "./moves.js";

const TOGETHER_MILLISECONDS = 50;
/** @type {Record<string, number[]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Numpad1: [-1, 1],
  Numpad2: [0, 1],
  Numpad3: [1, 1],
  Numpad4: [-1, 0],
  Numpad6: [1, 0],
  Numpad7: [-1, -1],
  Numpad8: [0, -1],
  Numpad9: [1, -1],
};

/** @type {Set<string>} */
const held = new Set();
/** @type {number | undefined} The timer of a step that waits for a second key. */
let waiting;

function step() {
  clearTimeout(waiting);
  waiting = undefined;
  const direction = [0, 1].map((axis) =>
    Math.sign([...held].reduce((sum, code) => sum + STEPS[code][axis], 0)),
  );
  if (direction.some(Boolean))
    for (const token of canvas.tokens.controlled) stepToken(token.document, direction);
}

/** @param {string} code */
export const isArrow = (code) => code in STEPS;

/** @param {string} code */
export function pressArrow(code) {
  held.add(code);
  waiting ??= window.setTimeout(step, TOGETHER_MILLISECONDS);
}

export function listenForRelease() {
  addEventListener("keyup", ({ code }) => {
    if (waiting !== undefined && held.has(code)) step();
    held.delete(code);
  });
  // A key that is let go in the other view is never reported here.
  addEventListener("blur", () => held.clear());
}
