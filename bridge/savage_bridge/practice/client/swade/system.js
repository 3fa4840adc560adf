/** The game system's start-up. Its `init` handler runs before any module's. */
import { Collection } from "../core/collection.js";
import { fromUuidSync } from "../core/database.js";
import { Hooks } from "../core/hooks.js";
import { DamageRoll, SwadeRoll, TraitRoll } from "../dice/roll.js";
import { isFirstOwner } from "./expiry.js";
import { getDefaultAttackModifiers } from "./modifiers.js";
import { promptToRecover } from "./shaken.js";
import { statusList, systemStatuses } from "./statuses.js";

const SETTINGS = { enableWoundPace: true, applyEncumbrance: false, autoInit: true };

export function installSystem() {
  Hooks.once("init", () => {
    CONFIG.statusEffects = statusList(systemStatuses());
    CONFIG.Dice.rolls.push(SwadeRoll, TraitRoll, DamageRoll);
    game.swade = { util: { getDefaultAttackModifiers }, effectCallbacks: new Collection() };
    game.swade.effectCallbacks.set("shaken", promptToRecover);
    for (const [key, value] of Object.entries(SETTINGS)) {
      const name = `SWADE.${key[0].toUpperCase()}${key.slice(1)}`;
      game.settings.register("swade", key, {
        name,
        scope: "world",
        config: true,
        type: Boolean,
        default: value,
      });
    }
    game.socket.on("system.swade", (/** @type {Data} */ { type, combatId, effectUUID }) => {
      if (type === "newRound" && game.user.isActiveGM) game.combats.get(combatId)?.nextRound();
      const effect = type === "removeStatusEffect" && fromUuidSync(effectUUID);
      if (effect && isFirstOwner(effect)) effect.expire();
    });
  });
  Hooks.once("ready", () => Hooks.callAll("swadeReady"));
}
