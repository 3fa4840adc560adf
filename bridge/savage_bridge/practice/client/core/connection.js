/** This client's line to the outer page, which plays the server. */
import { randomID } from "../../common/data.js";

const { port1: port, port2: serverPort } = new MessageChannel();
/** @type {Map<string, {resolve: Function, reject: Function}>} */
const requests = new Map();
/** @type {Data[]} What arrived while the game was starting. */
const backlog = [];

/** @type {string[] | null} While the line is down, what waits to be sent. Socket.IO buffers in the same way. */
let outbox = null;

export const isLinked = () => !outbox;

/** @param {Data} message */
export function send(message) {
  if (outbox) outbox.push(JSON.stringify(message));
  else port.postMessage(JSON.stringify(message));
}

/** @param {boolean} up */
function setLinked(up) {
  for (const json of outbox ?? []) port.postMessage(json);
  outbox = up ? null : [];
}

/** Resolves with the user's id and a copy of the world. @returns {Promise<Data>} */
export function join() {
  parent.postMessage("join", location.origin, [serverPort]);
  return new Promise((resolve) => {
    port.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.kind === "welcome") resolve(message);
      else backlog.push(message);
    };
  });
}

/** @param {Record<string, (message: Data) => Data>} handlers by kind of message */
export function listen(handlers) {
  /** @param {Data} message */
  const dispatch = (message) => {
    const request = requests.get(message.requestId);
    requests.delete(message.requestId);
    if (message.kind === "refusal") return request?.reject(new Error(message.reason));
    if (message.kind === "link") setLinked(message.up);
    const result = handlers[message.kind](message);
    request?.resolve(result);
  };
  port.onmessage = ({ data }) => dispatch(JSON.parse(data));
  backlog.splice(0).forEach(dispatch);
}

/** Resolves with the documents once this client has applied the operation and run its hooks.
 * @param {Operation} operation @returns {Promise<Data[]>} */
export function request(operation) {
  const requestId = randomID();
  send({ kind: "operation", operation, requestId });
  return new Promise((resolve, reject) => requests.set(requestId, { resolve, reject }));
}
