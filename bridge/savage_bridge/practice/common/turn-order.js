/** The order of a tracker, worked out from plain data so that the server and every client agree on it. */
import { applyOperation, byId } from "./store.js";

/** Finds a group's leader: the one that it names, or else its first member.
 * @param {Data} combat @param {string | null} groupId @returns {Data} */
export function leaderOf({ combatants, groups }, groupId) {
  const group = byId(groups, groupId);
  if (!group) return undefined;
  return (
    byId(combatants, group.system?.leader) ?? combatants.find((/** @type {Data} */ c) => c.group === groupId)
  );
}

/** Gives the number that counts: a group's stands for all its members.
 * @param {Data} combat @param {Data} combatant @returns {number | null} */
export const initiativeOf = ({ groups }, { group, initiative }) =>
  byId(groups, group)?.initiative ?? initiative;

/** Sorts as the system does: those on Hold from an earlier round, then the highest number, then by name.
 * In v14 a group also stays together behind its leader.
 * @param {Data} combat @param {number} generation @returns {Data[]} */
export function inTurnOrder(combat, generation) {
  /** @param {Data} combatant */
  const leader = (combatant) => (generation >= 14 && leaderOf(combat, combatant.group)) || combatant;
  /** @param {Data} combatant */
  const number = (combatant) => initiativeOf(combat, leader(combatant)) ?? -1e9;
  /** @param {Data} combatant */
  const waits = ({ system }) => Number(!!system.roundHeld && system.roundHeld !== combat.round);
  return combat.combatants.toSorted(
    (/** @type {Data} */ a, /** @type {Data} */ b) =>
      (leader(a) === leader(b) && Number(b === leader(b)) - Number(a === leader(a))) ||
      waits(b) - waits(a) ||
      number(b) - number(a) ||
      a.name.localeCompare(b.name) ||
      a._id.localeCompare(b._id),
  );
}

/** Applies an operation. A tracker's turn is an index, which silently follows its combatant through
 * a change to the combatants, but not through one to the groups.
 * @param {Data} world @param {Operation} operation */
export function applyKeepingTurn(world, operation) {
  const combat =
    operation.type === "Combatant" &&
    byId(world.documents.Combat, String(operation.parentUuid).split(".")[1]);
  const turn = combat?.turn;
  const current = combat && inTurnOrder(combat, world.generation)[turn];
  applyOperation(world, operation);
  if (!current) return;
  const index = inTurnOrder(combat, world.generation).indexOf(current);
  combat.turn = index >= 0 ? index : Math.max(0, Math.min(turn, combat.combatants.length - 1));
}
