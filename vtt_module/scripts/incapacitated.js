// Keeps the referee's Incapacitated on a sheet that SWADE Tools watches.
//
// To that module a figure is Incapacitated only with more wounds than its maximum, while the system and the
// referee stop at the maximum. So it takes the status off at the next change of wounds or of fatigue.

import { MODULE_ID } from "./common.js";
import { SWADE_TOOLS } from "./roll-cards.js";

// It does so straight from the update's hook, well before anyone could click.
const SIDE_EFFECT_MS = 250;

/** Refuse the removal that SWADE Tools makes for each changed counter, on the client that changed it. */
export function guardIncapacitated() {
  /** @type {Map<unknown, {removals: number, until: number}>} */
  const expected = new Map();
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    if (userId !== game.user.id || !game.modules.get(SWADE_TOOLS)?.active) return;
    const counters = ["wounds", "fatigue"].filter(
      (counter) => foundry.utils.getProperty(changed, `system.${counter}.value`) !== undefined,
    );
    if (counters.length)
      expected.set(actor.uuid, { removals: counters.length, until: Date.now() + SIDE_EFFECT_MS });
  });
  Hooks.on("preDeleteActiveEffect", (effect, options) => {
    const due = expected.get(effect.parent?.uuid);
    if (!due?.removals || Date.now() > due.until) return true;
    if (!effect.getFlag(MODULE_ID, "ruled") || MODULE_ID in options) return true;
    due.removals--;
    return false;
  });
}

/**
 * Note on an actor's Incapacitated that the referee has ruled it.
 * @param {Actor.Implementation} actor
 */
export async function markIncapacitated(actor) {
  const effect = actor.effects.find((one) => one.statuses.has("incapacitated"));
  await effect?.update({ flags: { [MODULE_ID]: { ruled: true } } });
}
