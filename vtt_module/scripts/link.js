// The lasting connection of a paired GM's tab. It reconnects for ever, and resends what was not acknowledged.

import { Backlog } from "./backlog.js";
import { notify } from "./common.js";
import { explain } from "./reach.js";
import { openSocket } from "./socket.js";

/** @import { Effects, EventFrame, Frames, Mode } from "../types/protocol.js" */
/** @typedef {"unpaired" | "down" | "standby" | "speaking" | "refused"} LinkState */
/** @typedef {{address: string, worldKey: string, token: string}} Pairing */

const RETRY_MS = [250, 500, 1000, 2000, 4000];
const NUDGE_MS = 1000;
const LARGEST_FRAME = 16 * 1024 * 1024;
const FINAL_ERRORS = ["bad_token", "not_gm", "module_too_old", "server_too_old"];

export class Link {
  /** @type {LinkState} */
  state = "unpaired";
  /** @type {Mode} */
  mode = { type: "mode", paused: false, asks_recovery: false };
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Pairing | undefined} */
  #pairing;
  #backlog = new Backlog();
  #doneUpTo = 0;
  #triedAt = 0;
  #tab = foundry.utils.randomID();
  #lastError = "";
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

  /** Whether events are worth reading: this tab speaks for the table, or did until the link dropped. */
  get forwarding() {
    return this.state === "speaking" || (this.state === "down" && this.#backlog.open);
  }

  /** @param {Pairing} pairing */
  connect(pairing) {
    this.#drop();
    this.#pairing = pairing;
    this.#triedAt = Date.now();
    if (this.state !== "down") this.#become("down");
    try {
      const { address, worldKey, token } = pairing;
      this.#socket = openSocket(address, worldKey, { token, tab: this.#tab }, (frame) =>
        this.#receive(frame),
      );
    } catch {
      // The browser forbids it outright, so trying again would not help.
      explain(pairing.address).then(([why = ""]) =>
        notify("error", "error.unreachable", { address: pairing.address, why }),
      );
      return;
    }
    this.#socket.onclose = () => {
      if (this.state === "speaking") this.#backlog.linkLost();
      if (this.state !== "down") this.#become("down");
      const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
      this.#retry = window.setTimeout(() => this.connect(pairing), wait);
    };
  }

  /** @param {"unpaired" | "down"} state */
  disconnect(state) {
    this.#drop();
    this.#backlog.clear();
    this.#pairing = undefined;
    if (state === "unpaired") this.#doneUpTo = 0;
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
    if (frame.length > LARGEST_FRAME) {
      this.#complain("too_large", `${event.type}: ${frame.length} > ${LARGEST_FRAME}`);
      return;
    }
    this.#backlog.add(id, frame);
    if (this.state === "speaking") this.#socket?.send(frame);
  }

  /** A hidden tab's timers may run only once a minute, so whatever happens at the table also prompts a try. */
  nudge() {
    const waiting = this.state === "down" && this.#socket?.readyState === WebSocket.CLOSED;
    if (this.#pairing && waiting && Date.now() - this.#triedAt > NUDGE_MS) this.connect(this.#pairing);
  }

  /** @param {Frames["from_server"]} frame */
  #receive(frame) {
    // A journal that was put back from a copy counts from further back.
    if (frame.type === "welcome") this.#doneUpTo = Math.min(this.#doneUpTo, frame.seq);
    else if (frame.type === "role") this.#takeRole(frame.speaker);
    else if (frame.type === "mode") {
      this.mode = frame;
      this.#onMode();
    } else if (frame.type === "ack") {
      this.#backlog.settle(frame.id);
      this.#failures = 0;
      this.#lastError = "";
    } else if (frame.type === "effects") this.#carryOut(frame);
    else if (frame.type === "error") {
      this.#backlog.settle(frame.id ?? "");
      if (FINAL_ERRORS.includes(frame.code)) {
        this.#drop();
        this.#become("refused");
      }
      if (!frame.id) this.#complain(frame.code, frame.message);
    }
  }

  /**
   * @param {string} code
   * @param {string} message
   */
  #complain(code, message) {
    if (code !== this.#lastError) notify("error", `error.${code}`, { message });
    this.#lastError = code;
  }

  /** @param {boolean} speaker */
  #takeRole(speaker) {
    if (!speaker) {
      this.#failures = 0;
      this.#backlog.clear();
    }
    const backlog = this.#backlog.linkBack();
    if (backlog) this.#socket?.send(backlog);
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
      if (batch.seq > this.#doneUpTo) await this.#onEffects(batch);
      this.#doneUpTo = Math.max(this.#doneUpTo, batch.seq);
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: "done", seq: batch.seq }));
    });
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
