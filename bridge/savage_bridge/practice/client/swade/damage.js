/** The system's way of applying a damage roll. Soak and the Wild Card's Incapacitation roll are left out. */
import { escapeHTML } from "../../common/html.js";
import { t } from "../../common/text.js";
import { Hooks } from "../core/hooks.js";
import { DialogV2 } from "../ui/dialog.js";

const [NONE, SHAKEN, WOUNDED] = [0, 1, 2];
/** The dialog's button for each status. */
const ACTIONS = ["accept", "applyShaken", "take"];

/** @param {Data} actor @param {{total: number, ap: number}} damage */
function assess({ system, statuses }, { total, ap }) {
  const { value, armor } = system.stats.toughness;
  const over = total - value + Math.min(ap, armor);
  const wounds = Math.floor(over / 4);
  if (over < 0) return { status: NONE, wounds };
  if (wounds) return { status: WOUNDED, wounds };
  return statuses.has("shaken")
    ? { status: WOUNDED, wounds: 1, doubleShaken: true }
    : { status: SHAKEN, wounds };
}

/** Wounds stop at the maximum, which for an Extra is 0. Going past it does not also shake.
 * @param {Data} actor @param {number} wounds @returns {Promise<string>} the status given */
async function applyWounds(actor, wounds) {
  const { value, max } = actor.system.wounds;
  if (wounds) await actor.update({ "system.wounds.value": Math.min(value + wounds, max) });
  const status = wounds && value + wounds > max ? "incapacitated" : "shaken";
  await actor.toggleStatusEffect(status, { active: true });
  return status;
}

/** @param {Data} actor @param {Data} context */
async function offerDamage(actor, context) {
  const { status, wounds, doubleShaken } = assess(actor, context.damage);
  if (doubleShaken) context.doubleShaken = true;
  if (!Hooks.call("swadePreCalcWounds", actor, context, wounds, status)) return;
  const speaker = CONFIG.ChatMessage.documentClass.getSpeaker({ actor });
  const action = ACTIONS[status];
  const agreed = await DialogV2.wait({
    window: { title: speaker.alias },
    content: `<p>${t("damage.summary", context.damage)}</p>`,
    classes: ["apply-damage"],
    buttons: [{ action, label: t(`damage.${action}`, { wounds }) }],
  });
  if (!agreed) return;
  const outcome = status === NONE ? "damage.accept" : `SWADE.Status.${await applyWounds(actor, wounds)}`;
  await CONFIG.ChatMessage.documentClass.create({
    speaker,
    content: `${escapeHTML(speaker.alias)}: ${t(outcome)}`,
  });
  context.status = status;
  if (status === WOUNDED) Object.assign(context.wounds, { applied: wounds, taken: wounds });
  Hooks.call("swadeTakeDamage", actor, context);
}

/** Goes to the selected tokens, never the targeted ones. They share one context, which names no message.
 * @param {Data} message */
export function applyDamage({ significantRoll: { total, options } }) {
  const tokens = canvas.tokens.controlled.filter((/** @type {Data} */ { actor }) => actor?.system.stats);
  if (!tokens.length) return ui.notifications.warn(t("damage.noTokens"));
  const context = {
    isHeavyWeapon: !!options.isHeavyWeapon,
    status: NONE,
    wounds: { applied: 0, taken: 0, soaked: 0 },
    damage: { total, ap: options.ap ?? 0 },
  };
  for (const { actor } of tokens) offerDamage(actor, context);
}
