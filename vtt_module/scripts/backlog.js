// The events that the server has not acknowledged, kept in order and within bounds.

const MOST_EVENTS = 500;
// Half of the server's largest frame: escaping may double a frame's length.
const MOST_CHARACTERS = 16 * 1024 * 1024;

export class Backlog {
  /** @type {Map<string, string>} */
  #frames = new Map();
  /** @type {Map<string, string[]>} the events inside each backlog that has been sent */
  #sent = new Map();
  /** @type {number | null} when this tab last spoke for the table, if it has lost the link since */
  #since = null;
  #overflowed = false;

  /** Whether events are still being kept for the link's return. */
  get open() {
    return this.#since !== null && !this.#overflowed;
  }

  /**
   * @param {string} id
   * @param {string} frame
   */
  add(id, frame) {
    this.#frames.set(id, frame);
    if (this.#since === null) return;
    const characters = [...this.#frames.values()].reduce((sum, one) => sum + one.length, 0);
    if (this.#frames.size <= MOST_EVENTS && characters <= MOST_CHARACTERS) return;
    // Part of a history would mislead. The snapshot that follows puts the board right.
    this.#frames.clear();
    this.#overflowed = true;
  }

  /** @param {string} id of an event, or of a backlog */
  settle(id) {
    for (const inside of [id, ...(this.#sent.get(id) ?? [])]) this.#frames.delete(inside);
    if (this.#sent.delete(id)) this.#overflowed = false;
  }

  linkLost() {
    this.#since ??= Date.now();
  }

  /** The one frame that makes up for a gap, if there is anything to make up for. */
  linkBack() {
    const seconds = Math.round((Date.now() - (this.#since ?? Date.now())) / 1000);
    this.#since = null;
    if (this.#frames.size === 0 && !this.#overflowed) return null;
    const id = foundry.utils.randomID();
    const kept = [...this.#frames].slice(-MOST_EVENTS);
    this.#sent = new Map([[id, [...this.#frames.keys()]]]);
    /** @type {import("../types/protocol.js").Backlog} */
    const frame = {
      type: "backlog",
      id,
      seconds: Math.max(0, seconds),
      overflowed: this.#overflowed,
      frames: kept.map(([, text]) => text),
    };
    return JSON.stringify(frame);
  }

  clear() {
    this.#frames.clear();
    this.#since = null;
    this.#overflowed = false;
  }
}
