// Foundry's combat trackers as plain data, and the hooks that tell of a change to one.

import { pick, systemSetting } from "./read.js";
import { othersPromptShaken } from "./shaken.js";

/** @import { CombatData } from "../types/protocol.js" */
/** @import { Forwarder } from "./forwarder.js" */

/** @param {Forwarder} forwarder */
export function watchCombats(forwarder) {
  // A combatant's hooks may run before the tracker has sorted itself again.
  const combatChanged = () => queueMicrotask(() => forwarder.sendCombats());
  Hooks.on("combatTurnChange", combatChanged);
  for (const change of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${change}Combat`, combatChanged);
    Hooks.on(`${change}Combatant`, combatChanged);
  }
}

/**
 * @param {Combat.Implementation} combat
 * @returns {CombatData}
 */
export function readCombat(combat) {
  return {
    id: combat.id ?? "",
    round: combat.round ?? 0,
    current: combat.combatant?.id,
    deals_itself: systemSetting("autoInit") ?? false,
    awaiting_round: !!pick(combat.system, ["awaitingNextRound"]).awaitingNextRound,
    prompts_shaken: othersPromptShaken(),
    combatants: combat.turns.flatMap(({ id, token, initiative, isDefeated, _source }) =>
      id && token
        ? [{ id, token: token.uuid, initiative, defeated: isDefeated, group: _source.group || null }]
        : [],
    ),
  };
}
