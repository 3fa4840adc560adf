/** The system's own rolls. Their hooks fire only on the roller's client, and no skill or weapon id is stored. */
import { deepClone } from "../../common/data.js";
import { escapeHTML } from "../../common/html.js";
import { ATTRIBUTES, slug, withDefaults } from "../../common/schema.js";
import { t } from "../../common/text.js";
import { Hooks } from "../core/hooks.js";
import { DamageRoll, Roll, SwadeRoll, TraitRoll } from "../dice/roll.js";
import { Die, PoolTerm, WildDie } from "../dice/terms.js";
import { attackModifiers, modifier, traitModifiers, weaponModifiers } from "./modifiers.js";
import { copyTerms, modifierTerms, rollWithDialog, targetFlags } from "./roll-dialog.js";

/** @type {Record<string, string>} */
const ATTRIBUTE_LABELS = { agility: "Agi", smarts: "Sma", spirit: "Spr", strength: "Str", vigor: "Vig" };

/** @param {string} attribute */
const attributeName = (attribute) => t(`SWADE.Attr${ATTRIBUTE_LABELS[attribute]}`);

/** A pool even for an Extra's single die, with the Wild Die last. @param {Data} actor @param {Data} skill */
function traitRoll(actor, { name, system }) {
  const flavor = name.replace(/[^a-zA-Z\d\s:]/g, "").trim();
  const dice = [new Die({ faces: system.die.sides, modifiers: ["x"], options: { flavor } })];
  if (actor.isWildcard)
    dice.push(
      new WildDie({
        faces: system["wild-die"].sides,
        modifiers: ["x"],
        options: { flavor: t("SWADE.WildDie") },
      }),
    );
  const pool = new PoolTerm({
    terms: dice.map((die) => die.formula),
    rolls: dice.map((die) => Roll.fromTerms([die])),
    modifiers: ["kh"],
  });
  return TraitRoll.fromTerms([pool], { rerollable: true });
}

/** @param {Data} actor */
function unskilledAttempt(actor) {
  const data = {
    type: "skill",
    name: t("name.unskilled"),
    system: { swid: "unskilled-attempt", die: { modifier: -2 } },
  };
  return new CONFIG.Item.documentClass(withDefaults("Item", data, game.release.generation), {
    parent: actor,
  });
}

/** @param {Data} actor @param {string | undefined} skillId @param {Data} options `item` is the weapon */
export async function rollSkill(actor, skillId, options = {}) {
  const skill = actor.items.get(skillId) ?? unskilledAttempt(actor);
  const roll = traitRoll(actor, skill);
  const modifiers = [
    ...traitModifiers(actor, skill),
    ...(options.item ? attackModifiers(actor, skill, options.item) : []),
  ];
  if (!Hooks.call("swadePreRollSkill", actor, skill, roll, modifiers, options)) return null;
  const flavor = `${skill.name} ${t("SWADE.SkillTest")}`;
  const result = await rollWithDialog({
    roll,
    modifiers,
    actor,
    flavor,
    title: `${actor.name}: ${(options.item ?? skill).name}`,
  });
  // Even when cancelled, and with the roll that was never evaluated.
  Hooks.call("swadeRollSkill", actor, skill, roll, modifiers, options);
  return result;
}

/** @param {Data} actor @param {string} attribute @param {Data} options `item` is the weapon */
export async function rollAttribute(actor, attribute, options = {}) {
  const name = attributeName(attribute);
  const trait = { name, system: { ...actor.system.attributes[attribute], attribute } };
  const roll = traitRoll(actor, trait);
  const modifiers = [
    ...traitModifiers(actor, trait),
    ...(options.item ? weaponModifiers(actor, options.item) : []),
  ];
  if (!Hooks.call("swadePreRollAttribute", actor, attribute, roll, modifiers, options)) return null;
  const flavor = `${name} ${t("SWADE.AttributeTest")}`;
  const result = await rollWithDialog({ roll, modifiers, actor, flavor });
  Hooks.call("swadeRollAttribute", actor, attribute, roll, modifiers, options);
  return result;
}

/** The weapon's trait is looked for among the attributes first. @param {Data} weapon */
export async function rollAttack(weapon) {
  const { actor } = weapon;
  const { trait } = weapon.system.actions;
  const skill =
    actor.itemTypes.skill.find((/** @type {Data} */ { name }) => name === trait) ??
    (slug(trait) ? actor.getSingleItemBySwid(slug(trait), "skill") : undefined);
  const attribute = ATTRIBUTES.find((key) => attributeName(key) === trait);
  const options = { item: weapon };
  const roll = await (attribute
    ? rollAttribute(actor, attribute, options)
    : rollSkill(actor, skill?.id, options));
  if (roll) Hooks.call("swadeAction", actor, weapon, "formula", roll, game.userId);
}

/** @param {Data} weapon */
export async function rollDamage(weapon) {
  const { actor, system } = weapon;
  const formula = system.damage
    .replace("@str", `1d${actor.system.attributes.strength.die.sides}`)
    .replace(/(d\d+)x?/g, "$1x");
  const roll = new DamageRoll(
    formula,
    {},
    { rerollable: true, ap: system.ap, isHeavyWeapon: system.isHeavyWeapon },
  );
  const modifiers = [
    { label: weapon.name, value: system.actions.dmgMod },
    ...actor.system.stats.globalMods.damage,
  ].filter(({ value }) => value);
  Hooks.call("swadeRollDamage", actor, weapon, roll, modifiers, {});
  const result = await rollWithDialog({
    roll,
    modifiers,
    actor,
    weapon,
    flavor: `${weapon.name} ${t("SWADE.Dmg")} - ${t("SWADE.Ap")} ${system.ap}`,
  });
  if (result) Hooks.call("swadeAction", actor, weapon, "damage", result, game.userId);
}

/** The total is the whole distance: the die, which does not explode, plus Pace. @param {Data} actor */
export function rollRunning(actor) {
  const { running, default: pace } = actor.system.pace;
  const roll = new SwadeRoll(`1d${running.die}`, {}, { rollType: "running" });
  const modifiers = [modifier("SWADE.Pace", pace), modifier("SWADE.Running", running.mod)].filter(
    ({ value }) => value,
  );
  return rollWithDialog({ roll, modifiers, actor, flavor: t("SWADE.Running") });
}

/** @param {Data} actor @param {Data} notice the speaker and audience of the chat notice */
export async function spendBenny(
  actor,
  { speaker = CONFIG.ChatMessage.documentClass.getSpeaker({ actor }), whisper = [] } = {},
) {
  await actor.update({ "system.bennies.value": actor.system.bennies.value - 1 });
  await CONFIG.ChatMessage.documentClass.create({
    speaker,
    whisper,
    content: t("roll.bennySpent", { name: escapeHTML(speaker.alias ?? actor.name) }),
  });
  Hooks.call("swadeSpendBenny", actor);
}

/** Posts a new message with the old one's flags, ours included, and no link back to it. @param {Data} message */
export async function rerollForBenny(message) {
  const { speakerActor: actor, significantRoll: old } = message;
  if (actor.system.bennies.value < 1)
    return ui.notifications.warn(t("roll.noBennies", { name: escapeHTML(message.alias) }));
  const { speaker, flavor, flags, whisper, blind } = message.toObject();
  await spendBenny(actor, { speaker, whisper });

  const bonuses = old.options.rerollMode
    ? []
    : actor.system.stats.globalMods[old instanceof TraitRoll ? "bennyTrait" : "bennyDamage"];
  const options = {
    ...deepClone(old.options),
    modifiers: [...old.modifiers, ...bonuses],
    rerollMode: "benny",
  };
  const roll = old.constructor.fromTerms([...copyTerms(old.terms), ...modifierTerms(bonuses)], options);
  await roll.toMessage({
    speaker,
    flavor,
    whisper,
    blind,
    flags: { ...flags, swade: { ...flags.swade, ...targetFlags(roll) } },
  });
}
