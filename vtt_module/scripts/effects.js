// The closed list of things that the server may have done. Each is safe to do twice.

import { showCard } from "./cards.js";
import { MODULE_ID, notify } from "./common.js";
import { tokensOf } from "./forwarder.js";

/** @import { CounterEffect, Effects, InitiativeEffect, PlaceEffect, StatusEffect, StepEffect } from "../types/protocol.js" */
/** @import { Forwarder } from "./forwarder.js" */
/** @import { Relay } from "./relay.js" */

const COUNTER_PATHS = {
  wounds: "system.wounds.value",
  bennies: "system.bennies.value",
  shells: "system.currentShots",
};
const COUNTED_IDS_KEPT = 50;

/**
 * @param {Effects} batch
 * @param {Forwarder} forwarder
 * @param {Relay} relay
 */
export async function carryOut(batch, forwarder, relay) {
  for (const effect of batch.effects) {
    try {
      if (effect.type === "card") await showCard(effect, batch.seq);
      else if (effect.type === "highlight" || effect.type === "aim") relay.showEveryone(effect);
      else if (effect.type === "initiative") await forwarder.reordering(() => setInitiative(effect));
      else if (effect.type === "step") stepTracker(effect);
      else await changeToken(effect, forwarder);
    } catch (error) {
      report(error);
    }
  }
}

/** @param {unknown} error */
function report(error) {
  console.error("Savage Bridge |", error);
  notify("error", "error.effect", { message: String(error) });
}

/**
 * @param {StatusEffect | PlaceEffect | CounterEffect} effect
 * @param {Forwarder} forwarder
 */
async function changeToken(effect, forwarder) {
  const [, sceneId, , tokenId] = effect.token.split(".");
  const token = game.scenes.get(sceneId ?? "")?.tokens.get(tokenId ?? "");
  const actor = token?.actor;
  if (!token || !actor) return;
  await forwarder.writing(tokensOf(actor), async () => {
    if (effect.type === "place") {
      await token.move(
        { ...effect.position, action: "displace" },
        /** @type {object} */ ({ [MODULE_ID]: true }),
      );
    } else if (effect.type === "counter") {
      await changeCounter(effect, effect.item ? actor.items.get(effect.item) : actor);
    } else {
      for (const id of [...effect.off, ...effect.on]) {
        const active = effect.on.includes(id);
        if (actor.statuses.has(id) !== active) await actor.toggleStatusEffect(id, { active });
      }
    }
  });
}

/**
 * The change and its id go into one update, so that it cannot happen twice.
 * @param {CounterEffect} effect
 * @param {import("../types/foundry.js").Counted | undefined} document
 */
async function changeCounter(effect, document) {
  const path = COUNTER_PATHS[effect.counter];
  const idsPath = `flags.${MODULE_ID}.counted`;
  /** @param {string} key */
  const stored = (key) => foundry.utils.getProperty(document?._source ?? {}, key);
  const ids = /** @type {string[]} */ (stored(idsPath) ?? []);
  if (ids.includes(effect.id)) return;
  await document?.update({
    [path]: Math.max(0, Number(stored(path) ?? 0) + effect.by),
    [idsPath]: [...ids, effect.id].slice(-COUNTED_IDS_KEPT),
  });
}

/** @param {InitiativeEffect} effect */
async function setInitiative(effect) {
  const combat = game.combats.get(effect.combat);
  if (!combat) return;
  const changes = combat.combatants
    .map(({ id, initiative }) => ({ _id: id, was: initiative, initiative: effect.by_combatant[id ?? ""] }))
    .filter(({ was, initiative }) => initiative !== undefined && initiative !== was)
    .map(({ _id, initiative }) => ({ _id, initiative }));
  if (changes.length) await combat.updateEmbeddedDocuments("Combatant", changes);
  if (effect.from_top && combat.turn !== 0) await combat.update({ turn: 0 });
}

/**
 * Not awaited: the system may open a dialog, and cards must not wait for its answer.
 * @param {StepEffect} effect
 */
function stepTracker(effect) {
  const combat = game.combats.get(effect.combat);
  if (combat?.round === effect.round && combat.combatant?.id === effect.combatant)
    combat.nextTurn().catch(report);
}
