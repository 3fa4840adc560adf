// The closed list of things that the server may have done. Each is safe to do twice.

import { showCard } from "./cards.js";
import { MODULE_ID, notify } from "./common.js";
import { showMadness } from "./madness.js";
import { setStatus } from "./statuses.js";
import { setInitiative, stepTracker } from "./tracker-effects.js";

/** @import { CounterEffect, Effects, MadnessEffect, PlaceEffect, StatusEffect } from "../types/protocol.js" */
/** @import { Forwarder } from "./forwarder.js" */
/** @import { Relay } from "./relay.js" */

const COUNTER_PATHS = {
  wounds: "system.wounds.value",
  bennies: "system.bennies.value",
  shells: "system.currentShots",
};
const IDS_KEPT = 50;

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
      // Not awaited: the system may open a dialog, and cards must not wait for its answer.
      else if (effect.type === "step") stepTracker(effect, forwarder).catch(report);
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
