/** The moves that a user makes on the map, and their undo. */
import { clamp, deepClone } from "../../common/data.js";
import { t } from "../../common/text.js";
import { undoMovement } from "../documents/movement.js";
import { fullWaypoints, stopAtWalls } from "../documents/path.js";

/** @type {{token: Data, before: Data}[]} */
const undoable = [];
/** Each key waits for the one before, or two quick presses would start from the same square. */
let queue = Promise.resolve();

/** @param {() => Promise<Data>} task */
function enqueue(task) {
  queue = queue.then(task).catch((error) => ui.notifications.error(error.message));
}

/** The nearest place on the grid and on the canvas. @param {Data} token @param {Point} corner @returns {Point} */
export function snap(token, corner) {
  const { grid, dimensions } = token.parent;
  const x = clamp(corner.x, 0, dimensions.width - token.width * grid.size);
  const y = clamp(corner.y, 0, dimensions.height - token.height * grid.size);
  const snapped = grid.isGridless
    ? { x, y }
    : grid.getTopLeftPoint({ x: x + grid.size / 2, y: y + grid.size / 2 });
  return { x: Math.round(snapped.x), y: Math.round(snapped.y) };
}

/** Walls stop players but not the GM. @param {Data} token @param {Point[]} corners */
export const isBlocked = (token, corners) =>
  !game.user.isGM && stopAtWalls(token, fullWaypoints(token, corners)).constrained;

/** @param {Data} token @param {Point[]} corners @param {string} method */
async function move(token, corners, method) {
  if (isBlocked(token, corners)) ui.notifications.warn(t("map.blocked"));
  const before = deepClone(token._source);
  const waypoints = corners.map((corner) => ({
    ...corner,
    snapped: !token.parent.grid.isGridless,
    explicit: method === "dragging",
    checkpoint: true,
  }));
  if (await token.move(waypoints, { method, constrainOptions: { ignoreWalls: game.user.isGM } }))
    undoable.push({ token, before });
}

/** @param {Data} token @param {Point[]} corners */
export const dragToken = (token, corners) => enqueue(() => move(token, corners, "dragging"));

/** @param {Data} token @param {number[]} direction */
export function stepToken(token, [dx, dy]) {
  enqueue(() => {
    const {
      _source: { x, y },
      parent: { grid },
    } = token;
    return move(token, [snap(token, { x: x + dx * grid.size, y: y + dy * grid.size })], "keyboard");
  });
}

/** Takes back this user's latest drag or key press. */
export function undoLastMove() {
  enqueue(async () => {
    const last = undoable.pop();
    if (last && canvas.scene?.tokens.get(last.token.id) === last.token)
      await undoMovement(last.token, last.before, last.before._movementHistory);
  });
}
