/** Slides a document's `x` and `y` towards its `_source`. A hidden tab gets no frames, so there they stay behind. */
import { pixelsBetween } from "../../common/grid.js";

const MILLISECONDS_PER_SQUARE = 60;
const LONGEST_SLIDE = 500;

/** @type {WeakMap<Data, Promise<void>>} The end of each token's queue of legs. */
const queues = new WeakMap();

/** @param {Data} token @param {Point} from @param {Point} to @param {number} duration */
async function slide(token, from, to, duration) {
  const start = performance.now();
  for (let done = 0; done < 1; ) {
    await new Promise(requestAnimationFrame);
    done = duration ? Math.min(1, (performance.now() - start) / duration) : 1;
    Object.assign(token, {
      x: Math.round(from.x + (to.x - from.x) * done),
      y: Math.round(from.y + (to.y - from.y) * done),
    });
    dispatchEvent(new Event("tokenframe"));
  }
}

/** @param {Data} token @param {Data} movement */
export function animateToken(token, { origin, passed }) {
  /** @type {Data[]} */
  const corners = [
    origin,
    ...passed.waypoints.filter((/** @type {Data} */ waypoint) => !waypoint.intermediate),
  ];
  let [ended, duration] = [queues.get(token) ?? Promise.resolve(), 0];
  corners.slice(1).forEach((to, index) => {
    const instant = !token.parent.isView || CONFIG.Token.movement.actions[to.action]?.teleport;
    const squares = pixelsBetween(corners[index], to) / token.parent.grid.size;
    const time = instant ? 0 : Math.min(LONGEST_SLIDE, squares * MILLISECONDS_PER_SQUARE);
    duration += time;
    ended = ended.then(() => slide(token, corners[index], to, time));
  });
  queues.set(token, ended);
  return { ended, duration };
}
