/** What the system adds to a roll by itself. It knows nothing of walls, reach or who is hidden. */
import { clamp } from "../../common/data.js";
import { Hooks } from "../core/hooks.js";
import { woundPenalty } from "./prepare.js";

const OFF_HAND = 2;

/** A label is the raw key in the system for v14, and already translated in the one for v13.
 * @param {string} key @param {number | string} value @returns {Modifier} */
export const modifier = (key, value) => ({
  label: game.release.generation >= 14 ? key : game.i18n.localize(key),
  value,
});

/** @param {Data} a @param {Data} b @returns {number} in scene units */
const centerDistance = (a, b) =>
  a.parent.grid.measurePath([a, b].map((token) => token.getCenterPoint(token._source))).distance;

/** Tokens count as circles, and the limit is one scene unit whatever the scale. @param {Data} a @param {Data} b */
const isAdjacent = (a, b) => centerDistance(a, b) - ((a.width + b.width) / 2) * a.parent.grid.distance < 1;

/** @param {Data} attacker @param {Data} target */
function gangUp(attacker, target) {
  if (attacker.disposition * target.disposition !== -1) return 0;
  /** @type {Data[]} */
  const around = target.parent.tokens.filter(
    (/** @type {Data} */ token) =>
      token !== attacker &&
      token !== target &&
      !token.hasStatusEffect("stunned") &&
      !token.hasStatusEffect("incapacitated") &&
      isAdjacent(token, target),
  );
  const attackers = around.filter((token) => token.disposition === attacker.disposition);
  const defenders = around.filter(
    (token) => token.disposition === target.disposition && isAdjacent(token, attacker),
  );
  const block = target.actor?.getSingleItemBySwid("improved-block")
    ? 2
    : Number(!!target.actor?.getSingleItemBySwid("block"));
  return Math.max(0, clamp(attackers.length - defenders.length, 0, 4) - block);
}

/** @param {Data} weapon @param {number} distance */
function rangePenalty({ range }, distance) {
  if (!range || distance <= range.short) return undefined;
  if (distance > range.long) return modifier("SWADE.Range.Extreme", -8);
  return distance > range.medium ? modifier("SWADE.Range.Long", -4) : modifier("SWADE.Range.Medium", -2);
}

/** Only the strongest of these counts. @param {Data} actor @param {boolean} isRanged @param {number} distance */
function bestCover(actor, isRanged, distance) {
  const dodge = isRanged && actor.getSingleItemBySwid("dodge", "edge");
  const shields = actor.itemTypes.shield.filter(
    (/** @type {Data} */ item) => item.isReadied && item.system.cover > 0,
  );
  const covers = [
    isRanged && distance >= 3 && actor.statuses.has("prone") && modifier("SWADE.Cover.MediumProne", -4),
    dodge && { label: dodge.name, value: -2 },
    ...shields.map((/** @type {Data} */ item) => modifier("SWADE.Cover.Shield", -item.system.cover)),
  ];
  return covers.filter(Boolean).sort((a, b) => a.value - b.value)[0];
}

/** @param {Data} source @param {Data} target @param {Data} weapon @param {boolean} isRanged @param {boolean} isMelee */
export function getDefaultAttackModifiers(source, target, weapon, isRanged, isMelee) {
  /** @type {Data} */
  const bestNonStackingMods = { bestCover: undefined, bestIllumination: undefined };
  if (!source || !target?.actor?.system.stats) return { additionalMods: [], bestNonStackingMods };
  const { actor } = target;
  const { globalMods, scale } = actor.system.stats;
  const distance = centerDistance(source, target);
  const acrobat = !actor.system.encumbered && actor.getSingleItemBySwid("combat-acrobat", "edge");
  bestNonStackingMods.bestCover = bestCover(actor, isRanged, distance);
  const candidates = [
    isMelee && modifier("SWADE.GangUp", gangUp(source, target)),
    rangePenalty(weapon, distance),
    acrobat && { label: acrobat.name, value: -1 },
    actor.statuses.has("vulnerable") && modifier("SWADE.TargetVulnerable", 2),
    modifier("SWADE.ScaleDifference", scale - source.actor.system.stats.scale),
    ...globalMods.targetAttack,
    ...(isMelee ? globalMods.targetAttackMelee : []),
    ...(isRanged ? globalMods.targetAttackRanged : []),
  ];
  return { additionalMods: candidates.filter((candidate) => candidate?.value), bestNonStackingMods };
}

/** Uses only the first target. @param {Data} actor @param {Data} skill @param {Data} weapon @returns {Modifier[]} */
export function attackModifiers(actor, skill, weapon) {
  const source = actor.getActiveTokens(false, true)[0];
  const target = [...game.user.targets][0]?.document;
  const isMelee = weapon.system.isMelee && (!weapon.system.isRanged || skill.system.swid === "fighting");
  const isRanged = weapon.system.isRanged && !isMelee;
  const { additionalMods, bestNonStackingMods } = getDefaultAttackModifiers(
    source,
    target,
    weapon,
    isRanged,
    isMelee,
  );
  Hooks.call(
    "swadeCalculateDefaultAttackMods",
    source,
    target,
    skill,
    weapon,
    isRanged,
    isMelee,
    additionalMods,
    bestNonStackingMods,
  );
  const situational = [...additionalMods, ...Object.values(bestNonStackingMods)];
  return [...weaponModifiers(actor, weapon), ...situational.filter((entry) => entry?.value)];
}

/** What a weapon adds to any roll of it, whatever the target. @param {Data} actor @param {Data} weapon @returns {Modifier[]} */
export function weaponModifiers(actor, { name, system }) {
  const clumsy = system.equipStatus === OFF_HAND && !actor.getSingleItemBySwid("ambidextrous", "edge");
  return [
    { label: name, value: system.actions.traitMod },
    { label: game.i18n.localize("SWADE.OffHandPenalty"), value: clumsy ? -2 : 0 },
    ...actor.system.stats.globalMods.attack,
  ].filter(({ value }) => value);
}

/** What every trait roll carries. @param {Data} actor @param {Data} skill @returns {Modifier[]} */
export function traitModifiers({ system, statuses }, skill) {
  const { attribute, die, effects } = skill.system;
  return [
    modifier("SWADE.TraitMod", die.modifier),
    ...effects,
    modifier("SWADE.Wounds", -woundPenalty(system)),
    modifier("SWADE.Fatigue", -Math.max(0, system.fatigue.value - system.fatigue.ignored)),
    modifier("SWADE.Status.distracted", statuses.has("distracted") ? -2 : 0),
    modifier("SWADE.Status.encumbered", system.encumbered && attribute === "agility" ? -2 : 0),
    ...system.stats.globalMods.trait,
    ...(system.stats.globalMods[attribute] ?? []),
  ]
    .filter(({ value }) => value)
    .map((entry) => ({ ...entry }));
}
