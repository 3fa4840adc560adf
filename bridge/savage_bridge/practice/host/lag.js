/** A slow network, for tests: each message is late by a seeded amount, and none overtakes another on its line. */

export class Lag {
  /** @type {WeakMap<object, Promise<void>>} */
  #lines = new WeakMap();
  #state;
  #mostMs;

  /** @param {number} seed @param {number} mostMs */
  constructor(seed, mostMs) {
    this.#state = seed;
    this.#mostMs = mostMs;
  }

  /** @param {object} line @param {() => void} deliver */
  carry(line, deliver) {
    // Mostly quick and now and then slow, so that either side of a race can win.
    const ms = Math.floor(this.#random() ** 4 * (this.#mostMs + 1));
    const due = ms ? new Promise((resolve) => setTimeout(resolve, ms)) : undefined;
    this.#lines.set(line, Promise.all([this.#lines.get(line), due]).then(deliver));
  }

  #random() {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }
}
