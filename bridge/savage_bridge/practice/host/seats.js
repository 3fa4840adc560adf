/** The frames. Each is one browser tab, logged in as one user. */
import { find, h } from "../common/html.js";

/** @param {import("./server.js").Server} server */
export function createSeats(server) {
  /** @type {Map<string, {userId: string, frame: HTMLIFrameElement, onReady: (view: Window | null) => void}>} */
  const seats = new Map();

  addEventListener("message", ({ source, data, ports }) => {
    for (const [name, { userId, frame, onReady }] of seats) {
      if (frame.contentWindow !== source) continue;
      if (data === "join") server.connect(name, userId, ports[0]);
      if (data === "ready") onReady(frame.contentWindow);
    }
  });

  return {
    /**
     * Resolves with the frame's window once its game is ready. Seats in the same `browser` share client settings.
     * @param {{name: string, userId: string, browser?: string, title?: string}} seat @returns {Promise<Data>}
     */
    open({ name, userId, browser = name, title = name }) {
      const frame = h("iframe", { name, title, src: `client.html?${new URLSearchParams({ browser })}` });
      find("#seats").append(h("section", { class: "seat", "data-seat": name }, h("h2", {}, title), frame));
      return new Promise((onReady) => seats.set(name, { userId, frame, onReady }));
    },

    /** @param {string} name */
    close(name) {
      server.disconnect(name);
      seats.get(name)?.frame.parentElement?.remove();
      seats.delete(name);
    },
  };
}
