// The system asks a Shaken figure to recover when its turn begins. So does the referee: one of them must not.

/** @typedef {(effect: {parent: unknown}) => unknown} Prompt */

// The referee follows no turns in these.
const NOT_FIGHTS = ["chase", "dramaticTask"];

/** @type {Prompt | undefined} */
let quietened;

function callbacks() {
  return /** @type {{swade?: {effectCallbacks?: Map<string, Prompt>}}} */ (game).swade?.effectCallbacks;
}

/** @param {() => boolean} refereeAsks */
export function quietenShakenPrompt(refereeAsks) {
  const prompt = callbacks()?.get("shaken");
  if (!prompt || quietened) return;
  quietened = (effect) =>
    refereeAsks() && !othersPromptShaken() && !isUpOutsideAFight(effect.parent) ? undefined : prompt(effect);
  callbacks()?.set("shaken", quietened);
}

/** @param {unknown} actor */
function isUpOutsideAFight(actor) {
  return game.combats.some(
    (combat) => NOT_FIGHTS.includes(combat.type) && combat.started && combat.combatant?.actor === actor,
  );
}

/** Where a prompt is out of our reach, the referee leaves the asking to it. */
export function othersPromptShaken() {
  return !quietened || callbacks()?.get("shaken") !== quietened || !!game.modules.get("swade-tools")?.active;
}
