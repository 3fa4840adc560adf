// What a GM's browser remembers of its link across a reload, apart for each world and server.

import { MODULE_ID } from "./common.js";

/** @import { Reached } from "../types/protocol.js" */
/** @import { SavedBacklog } from "./backlog.js" */
/** @import { Pairing } from "./link.js" */
/** @typedef {"reached" | "backlogs"} Shelf */

// Foundry and every other module share the few megabytes that a browser gives a site.
const MOST_CHARACTERS = 1_000_000;

export function registerBrowserStore() {
  for (const shelf of /** @type {const} */ (["reached", "backlogs"]))
    game.settings.register(MODULE_ID, shelf, { scope: "client", config: false, type: String, default: "{}" });
}

export class BrowserStore {
  #key;

  /** @param {Pairing} pairing */
  constructor({ worldKey, address }) {
    this.#key = `${worldKey} ${address}`;
  }

  /** @returns {Reached} the furthest point of the journal that any tab of this browser has heard of */
  get reached() {
    const { edition, seq } = read("reached")[this.#key] ?? {};
    return Number.isSafeInteger(edition) && Number.isSafeInteger(seq)
      ? { edition, seq }
      : { edition: 0, seq: 0 };
  }

  /** @param {Reached} point */
  reach(point) {
    const { edition, seq } = this.reached;
    if (point.edition > edition || (point.edition === edition && point.seq > seq))
      this.#write("reached", point).catch(() => {});
  }

  /** @returns {SavedBacklog | null} */
  get backlog() {
    const saved = read("backlogs")[this.#key];
    return Array.isArray(saved?.frames) ? saved : null;
  }

  /**
   * Keep a backlog, or with null forget it. Of one that does not fit, only that fact is kept.
   * @param {SavedBacklog | null} backlog
   */
  keep(backlog) {
    const marker = backlog && { ...backlog, frames: [], overflowed: true };
    const size = (backlog?.frames ?? []).reduce((sum, [, frame]) => sum + frame.length, 0);
    this.#write("backlogs", size > MOST_CHARACTERS ? marker : backlog)
      .catch(() => this.#write("backlogs", marker))
      .catch(() => {});
  }

  /**
   * @param {Shelf} shelf
   * @param {object | null} value
   */
  async #write(shelf, value) {
    const all = read(shelf);
    if (!value && !(this.#key in all)) return;
    await game.settings.set(MODULE_ID, shelf, JSON.stringify({ ...all, [this.#key]: value ?? undefined }));
  }
}

/** @param {Shelf} shelf */
function read(shelf) {
  try {
    return Object(JSON.parse(game.settings.get(MODULE_ID, shelf)));
  } catch {
    return {};
  }
}
