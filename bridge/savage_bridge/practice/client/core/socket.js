import { send } from "./connection.js";

/** @type {{channel: string, listener: Function}[]} */
let listeners = [];

/** @param {string} channel */
const isRelayed = (channel) =>
  channel === "system.swade" ||
  game.modules.some((/** @type {Data} */ module) => module.socket && channel === `module.${module.id}`);

export const socket = {
  connected: true,

  /** @param {string} channel @param {Function} listener */
  on(channel, listener) {
    listeners = [...listeners, { channel, listener }];
  },

  /** @param {string} channel @param {Function} [listener] */
  off(channel, listener) {
    listeners = listeners.filter(
      (entry) => entry.channel !== channel || (listener && entry.listener !== listener),
    );
  },

  /** Any other channel is dropped without a word. @param {string} channel @param {Data} payload */
  emit(channel, payload) {
    if (isRelayed(channel)) send({ kind: "socket", channel, payload });
  },
};

/** @param {{channel: string, payload: Data, userId: string}} message */
export function deliver({ channel, payload, userId }) {
  for (const entry of listeners) if (entry.channel === channel) entry.listener(payload, userId);
}
