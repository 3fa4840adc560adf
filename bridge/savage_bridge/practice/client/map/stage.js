/** `canvas.stage`, as far as a listener for clicks needs it. */
import { Emitter } from "../core/emitter.js";

export const stage = new Emitter();

/** @param {PointerEvent} nativeEvent @param {Point} point in the canvas's pixels @param {"capture" | ""} phase */
export function announcePointerDown(nativeEvent, { x, y }, phase = "") {
  const { type, button, shiftKey, ctrlKey, altKey, metaKey, clientX, clientY } = nativeEvent;
  stage._fire(type + phase, {
    type,
    button,
    shiftKey,
    ctrlKey,
    altKey,
    metaKey,
    nativeEvent,
    global: { x: clientX, y: clientY },
    /** @param {Data} container */
    getLocalPosition(container) {
      if (container !== stage) throw new Error("The practice table has no container but canvas.stage");
      return { x, y };
    },
    preventDefault: () => nativeEvent.preventDefault(),
    // The stage is the root, so there is nothing left to stop.
    stopPropagation() {},
  });
}
