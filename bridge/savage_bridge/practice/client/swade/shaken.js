/** The system's own callback for Shaken. */
import { escapeHTML } from "../../common/html.js";
import { t } from "../../common/text.js";
import { DialogV2 } from "../ui/dialog.js";
import { rollAttribute, spendBenny } from "./rolls.js";

/** @param {Data} effect */
export async function promptToRecover(effect) {
  const actor = effect.parent;
  const choice = await DialogV2.wait({
    window: { title: actor.name },
    content: `<p>${t("shaken.question", { name: escapeHTML(actor.name) })}</p>`,
    classes: ["effect-prompt", "shaken"],
    buttons: [
      { action: "roll", label: "shaken.roll" },
      { action: "benny", label: "shaken.benny" },
      { action: "cancel", label: "Cancel" },
    ],
    render: (/** @type {Event} */ _event, /** @type {Data} */ { element }) => {
      element.querySelector("[data-action=benny]").disabled = actor.system.bennies.value < 1;
    },
  });
  if (choice === "benny") await spendBenny(actor);
  else if (choice === "roll") {
    const roll = await rollAttribute(actor, "spirit");
    if (!roll || roll.total < roll.targetNumber) return;
  } else return;
  // Someone may have removed it while the dialog was open.
  if (actor.effects.has(effect.id)) await effect.delete();
}
