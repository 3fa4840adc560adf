/** The game system's start-up. Its `init` handler runs before any module's. */
import { Hooks } from "../core/hooks.js";
import { DamageRoll, SwadeRoll, TraitRoll } from "../dice/roll.js";
import { getDefaultAttackModifiers } from "./modifiers.js";
import { statusList, systemStatuses } from "./statuses.js";

const SETTINGS = { enableWoundPace: true, applyEncumbrance: false, autoInit: true };

export function installSystem() {
  Hooks.once("init", () => {
    CONFIG.statusEffects = statusList(systemStatuses());
    CONFIG.Dice.rolls.push(SwadeRoll, TraitRoll, DamageRoll);
    game.swade = { util: { getDefaultAttackModifiers } };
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
    game.socket.on("system.swade", (/** @type {Data} */ { type, combatId }) => {
      if (type === "newRound" && game.user.isActiveGM) game.combats.get(combatId)?.nextRound();
    });
  });
  Hooks.once("ready", () => Hooks.callAll("swadeReady"));
}
