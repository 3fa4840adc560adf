/** Effects that run out when a turn starts, and whose client gets to deal with them. */
import { CONST } from "../../common/constants.js";
import { escapeHTML } from "../../common/html.js";
import { t } from "../../common/text.js";
import { DialogV2 } from "../ui/dialog.js";
import { START_OF_TURN_PROMPT } from "./statuses.js";

/** The first connected player who owns it by name, else the active GM. @param {Data} actor */
function firstOwner({ ownership }) {
  const owners = Object.keys(ownership)
    .filter((id) => ownership[id] === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER)
    .map((id) => game.users.get(id));
  return owners.find((user) => user?.active && !user.isGM) ?? game.users.activeGM;
}

/** @param {Data} effect */
export const isFirstOwner = (effect) => !!firstOwner(effect.parent)?.isSelf;

/** Waits for the callback only when it runs on this client. @param {Data} effect */
export async function expire(effect) {
  if (!isFirstOwner(effect))
    return game.socket.emit("system.swade", { type: "removeStatusEffect", effectUUID: effect.uuid });
  const callback = game.swade.effectCallbacks.get(effect.statusId);
  if (callback) return callback(effect);
  // So deleting a callback does not silence the system: it asks a plainer question.
  DialogV2.confirm({
    window: { title: effect.parent.name },
    content: `<p>${t("effect.remove", { name: escapeHTML(effect.name) })}</p>`,
    classes: ["effect-prompt"],
    yes: { callback: () => effect.delete() },
  });
}

/** @param {Data} effect */
const endsAtTurnStart = ({ duration, system }) =>
  game.release.generation >= 14
    ? duration?.expiry === "turnStartPrompt"
    : system?.expiration === START_OF_TURN_PROMPT;

/** @param {Data} combatant */
export async function expireAtTurnStart(combatant) {
  if (!combatant?.actor || combatant.isDefeated) return;
  for (const effect of combatant.actor.effects.filter(endsAtTurnStart)) await effect.expire();
}
