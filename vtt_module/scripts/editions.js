// When a journal goes on from an earlier moment, it gives out numbers again that cards in chat already hold.

import { MODULE_ID, notify } from "./common.js";

const LIVE_PARTS = "button[data-command], [data-timer]";
const CARDS_AT_ONCE = 100;

export function registerEdition() {
  game.settings.register(MODULE_ID, "edition", { scope: "world", config: false, type: String, default: "" });
}

/**
 * Note which edition of the journal writes this world's cards, and take the buttons off those of another.
 * @param {number} edition
 */
export async function followEdition(edition) {
  const known = game.settings.get(MODULE_ID, "edition");
  if (known === String(edition)) return;
  // Listed at once, before the new edition's first card.
  const changes = known ? game.messages.contents.flatMap(withoutButtons).reverse() : [];
  await game.settings.set(MODULE_ID, "edition", String(edition));
  if (known) notify("warn", "new_edition");
  while (changes.length) {
    const some = changes.splice(0, CARDS_AT_ONCE).filter(({ _id }) => game.messages.has(_id));
    await ChatMessage.implementation.updateDocuments(some);
  }
}

/** @param {ChatMessage.Implementation} message */
function withoutButtons(message) {
  if (!message.id || message.getFlag(MODULE_ID, "card") === undefined) return [];
  const { body } = new DOMParser().parseFromString(message.content, "text/html");
  const parts = body.querySelectorAll(LIVE_PARTS);
  for (const part of parts) part.remove();
  return parts.length ? [{ _id: message.id, content: body.innerHTML }] : [];
}
