// The lasting connection of a paired GM's tab. It reconnects for ever, and resends what was not acknowledged.

import { notify } from "./common.js";
import { openSocket } from "./socket.js";

/** @import { Effects, EventFrame, Frames, Mode } from "../types/protocol.js" */
/** @typedef {"unpaired" | "down" | "standby" | "speaking" | "refused"} LinkState */
/** @typedef {{address: string, worldKey: string, token: string}} Pairing */

const RETRY_MS = [250, 500, 1000, 2000, 4000];
const MOST_QUEUED = 500;
// Long enough for a restart. After that the table has moved on, and a snapshot serves it better.
const QUEUE_MS = 2 * 60 * 1000;
const FINAL_ERRORS = ["bad_token", "not_gm", "module_too_old", "server_too_old"];

export class Link {
  /** @type {LinkState} */
  state = "unpaired";
  /** @type {Mode} */
  mode = { type: "mode", paused: false, asks_recovery: false };
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, string>} */
  #unacknowledged = new Map();
  #tab = foundry.utils.randomID();
  #lastError = "";
  #queueUntil = 0;
  #failures = 0;
  #retry = 0;
  #work = Promise.resolve();
  #onState;
  #onMode;
  #onEffects;

  /**
   * @param {(state: LinkState) => void} onState
   * @param {() => void} onMode
   * @param {(batch: Effects) => Promise<void>} onEffects
   */
  constructor(onState, onMode, onEffects) {
    this.#onMode = onMode;
    this.#onState = onState;
    this.#onEffects = onEffects;
  }

  /** Whether events are worth reading: this tab speaks for the table, or did until a moment ago. */
  get forwarding() {
    return this.state === "speaking" || (this.state === "down" && Date.now() < this.#queueUntil);
  }

  /** @param {Pairing} pairing */
  connect(pairing) {
    this.#drop();
    if (this.state !== "down") this.#become("down");
    try {
      const { address, worldKey, token } = pairing;
      this.#socket = openSocket(address, worldKey, { token, tab: this.#tab }, (frame) =>
        this.#receive(frame),
      );
    } catch {
      this.#become("refused");
      notify("error", "error.unreachable", { address: pairing.address });
      return;
    }
    this.#socket.onclose = () => {
      if (this.state === "speaking") this.#queueUntil = Date.now() + QUEUE_MS;
      if (this.state !== "down") this.#become("down");
      const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
      this.#retry = window.setTimeout(() => this.connect(pairing), wait);
    };
  }

  /** @param {"unpaired" | "down"} state */
  disconnect(state) {
    this.#drop();
    this.#forgetQueue();
    // A write that Foundry never answered must not hold up the next connection's.
    this.#work = Promise.resolve();
    this.#lastError = "";
    this.#become(state);
  }

  /**
   * @param {EventFrame["event"]} event
   * @param {string} [id] the same on every tab, for what two tabs might both report
   */
  send(event, id = foundry.utils.randomID()) {
    if (!this.forwarding) return;
    const frame = JSON.stringify({ type: "event", id, event });
    this.#unacknowledged.set(id, frame);
    if (this.state === "speaking") this.#socket?.send(frame);
    else if (this.#unacknowledged.size > MOST_QUEUED) this.#forgetQueue();
  }

  /** @param {Frames["from_server"]} frame */
  #receive(frame) {
    if (frame.type === "role") this.#takeRole(frame.speaker);
    else if (frame.type === "mode") {
      this.mode = frame;
      this.#onMode();
    } else if (frame.type === "ack") {
      this.#unacknowledged.delete(frame.id);
      this.#failures = 0;
      this.#lastError = "";
    } else if (frame.type === "effects") this.#carryOut(frame);
    else if (frame.type === "error") {
      this.#unacknowledged.delete(frame.id ?? "");
      if (FINAL_ERRORS.includes(frame.code)) {
        this.#drop();
        this.#become("refused");
      }
      if (frame.id || frame.code === this.#lastError) return;
      this.#lastError = frame.code;
      notify("error", `error.${frame.code}`, { message: frame.message });
    }
  }

  /** @param {boolean} speaker */
  #takeRole(speaker) {
    if (!speaker) this.#failures = 0;
    if (!speaker || !this.forwarding) this.#forgetQueue();
    for (const frame of this.#unacknowledged.values()) this.#socket?.send(frame);
    this.#become(speaker ? "speaking" : "standby");
  }

  /**
   * One batch at a time, in order.
   * @param {Effects} batch
   */
  #carryOut(batch) {
    const socket = this.#socket;
    this.#work = this.#work.then(async () => {
      // The server sends it again to whoever speaks next.
      if (socket?.readyState !== WebSocket.OPEN) return;
      await this.#onEffects(batch);
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: "done", seq: batch.seq }));
    });
  }

  #forgetQueue() {
    this.#unacknowledged.clear();
    this.#queueUntil = 0;
  }

  #drop() {
    window.clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
  }

  /** @param {LinkState} state */
  #become(state) {
    this.state = state;
    this.#onState(state);
  }
}
