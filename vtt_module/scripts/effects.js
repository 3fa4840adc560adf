// The closed list of things that the server may have done. Each is safe to do twice.

import { showCard } from "./cards.js";
import { MODULE_ID, notify } from "./common.js";
import { showMadness } from "./madness.js";
import { setStatus } from "./statuses.js";

/** @import { CounterEffect, Effects, InitiativeEffect, MadnessEffect, PlaceEffect, StatusEffect, StepEffect } from "../types/protocol.js" */
/** @import { Forwarder } from "./forwarder.js" */
/** @import { Relay } from "./relay.js" */

const COUNTER_PATHS = {
  wounds: "system.wounds.value",
  bennies: "system.bennies.value",
  shells: "system.currentShots",
};
const IDS_KEPT = 50;
// Putting a tracker in order ends nobody's turn, so no status may expire by it.
const quietly = () => /** @type {object} */ ({ turnEvents: false });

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
      else if (effect.type === "download") relay.deliver(effect);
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
 * @param {StatusEffect | PlaceEffect | CounterEffect | MadnessEffect} effect for a token, or for an actor
 * @param {Forwarder} forwarder
 */
async function changeToken(effect, forwarder) {
  const [type, id = "", , tokenId = ""] = effect.token.split(".");
  const token = game.scenes.get(id)?.tokens.get(tokenId);
  const actor = type === "Actor" ? game.actors.get(id) : token?.actor;
  if (!actor) return;
  if (effect.type === "madness") return forwarder.writing(actor, () => showMadness(actor, effect));
  const marked =
    effect.type === "counter" && effect.counter === "shells" ? actor.items.get(effect.item ?? "") : actor;
  await forwarder.writing(actor, () =>
    once(effect.id, marked, async (stored) => {
      if (effect.type === "counter") {
        const path =
          effect.counter === "power_points"
            ? `system.powerPoints.${effect.item}.value`
            : COUNTER_PATHS[effect.counter];
        return { [path]: Math.max(0, Number(stored(path) ?? 0) + effect.by) };
      }
      if (effect.type === "place") {
        await token?.move(
          { ...effect.position, action: "displace" },
          /** @type {object} */ ({ [MODULE_ID]: true }),
        );
        return {};
      }
      for (const id of effect.off) await setStatus(actor, id, false);
      for (const id of effect.on) await setStatus(actor, id, true);
      return {};
    }),
  );
}

/**
 * A sheet remembers the effects that it has had. A counter's change goes into the same update as that mark.
 * @param {string} id
 * @param {import("../types/foundry.js").Marked | undefined} document
 * @param {(stored: (path: string) => unknown) => Promise<object>} change gives what is still to be written
 */
async function once(id, document, change) {
  const idsPath = `flags.${MODULE_ID}.effects`;
  /** @param {string} path */
  const stored = (path) => foundry.utils.getProperty(document?._source ?? {}, path);
  const ids = /** @type {string[]} */ (stored(idsPath) ?? []);
  if (!document || ids.includes(id)) return;
  await document.update({ ...(await change(stored)), [idsPath]: [...ids, id].slice(-IDS_KEPT) });
}

/** @param {InitiativeEffect} effect */
async function setInitiative(effect) {
  const combat = game.combats.get(effect.combat);
  if (!combat) return;
  const changes = combat.combatants
    .map(({ id, initiative }) => ({ _id: id, was: initiative, initiative: effect.by_combatant[id ?? ""] }))
    .filter(({ was, initiative }) => initiative !== undefined && initiative !== was)
    .map(({ _id, initiative }) => ({ _id, initiative }));
  try {
    if (changes.length) await combat.updateEmbeddedDocuments("Combatant", changes, quietly());
  } catch (error) {
    // One was removed meanwhile. The server hears of that, and sends the order again.
    if (changes.every(({ _id }) => combat.combatants.has(_id ?? ""))) throw error;
  }
  const turn = combat.turns.findIndex((combatant) => combatant.id === effect.current);
  if (turn >= 0 && turn !== combat.turn) await combat.update({ turn }, quietly());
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
