// Posting the server's cards to chat.

import { MODULE_ID } from "./common.js";

/** @import { CardEffect } from "../types/protocol.js" */

/**
 * @param {CardEffect} card
 * @param {number} seq
 */
export async function showCard(card, seq) {
  const shown = game.messages.get(card.id);
  if (shown && (shown.getFlag(MODULE_ID, "card") ?? 0) >= seq) return;
  const data = { content: card.html, whisper: listeners(card), flags: { [MODULE_ID]: { card: seq } } };
  const afresh = card.placement === "repost" || (card.placement === "surface" && !!shown && isBuried(shown));
  if (shown && (afresh || card.placement === "remove")) await shown.delete();
  else if (shown) {
    await shown.update(data);
    return;
  }
  if (card.placement === "remove" || card.placement === "update") return;
  const rolls = card.rolls.map((roll) =>
    Roll.fromData(/** @type {Roll.Data} */ (/** @type {unknown} */ (roll))),
  );
  // A message with dice could otherwise follow the GM's own roll mode, and become private.
  const mode = game.release.generation >= 14 ? { messageMode: "public" } : { rollMode: "publicroll" };
  await ChatMessage.implementation.create(
    { ...data, _id: card.id, speaker: { alias: "Savage Bridge" }, rolls },
    { keepId: true, .../** @type {object} */ (rolls.length ? mode : {}) },
  );
}

/** @param {CardEffect} card */
function listeners({ whisper }) {
  if (!whisper) return [];
  const ids = game.users.filter((user) => (whisper.gm && user.isGM) || whisper.users.includes(user.id));
  // An empty list would mean everyone.
  return ids.length ? ids.map((user) => user.id) : [game.user.id];
}

/**
 * Whispers do not bury a public card, or its reposting would tell players that there had been one.
 * @param {ChatMessage.Implementation} card
 */
function isBuried(card) {
  const messages = game.messages.contents;
  const later = messages.slice(messages.findIndex((message) => message.id === card.id) + 1);
  return later.some((message) => card.whisper.length > 0 || message.whisper.length === 0);
}
