/** A drag in progress, with its ruler. Letting go with Ctrl held adds a waypoint and carries on. */
import { svg } from "../../common/html.js";
import { dragToken, isBlocked, snap } from "./moves.js";

export const rulerLayer = svg("g", { class: "ruler" });

/** @type {{token: Data, grip: Point, waypoints: Point[], end: Point} | null} */
let drag = null;

export const isDragging = () => drag !== null;

/** Where the token would turn and stop, without repeats. */
function corners() {
  if (!drag) return [];
  const all = [drag.token._source, ...drag.waypoints, drag.end];
  return all.slice(1).filter(({ x, y }, index) => x !== all[index].x || y !== all[index].y);
}

function drawRuler() {
  const path = corners();
  if (!drag || !path.length) return rulerLayer.replaceChildren();
  const { token } = drag;
  const { grid } = token.parent;
  const centers = [token._source, ...path].map(({ x, y }) => token.getCenterPoint({ x, y }));
  const end = centers[centers.length - 1];
  const label = `${Math.round(grid.measurePath(centers).distance * 10) / 10} ${grid.units}`;
  rulerLayer.classList.toggle("blocked", isBlocked(token, path));
  rulerLayer.replaceChildren(
    svg("polyline", { points: centers.map(({ x, y }) => `${x},${y}`).join(" ") }),
    ...centers
      .slice(1)
      .map((center) =>
        svg("circle", { cx: center.x, cy: center.y, r: grid.size * (center === end ? 0.41 : 0.1) }),
      ),
    svg("text", { x: end.x, y: end.y - grid.size * 0.6, "font-size": grid.size * 0.4 }, label),
  );
}

/** @param {Data} token @param {Point} point */
export function startDrag(token, point) {
  const { x, y } = token._source;
  drag = { token, grip: { x: point.x - x, y: point.y - y }, waypoints: [], end: { x, y } };
}

/** @param {Point} point */
export function continueDrag(point) {
  if (!drag) return;
  drag.end = snap(drag.token, { x: point.x - drag.grip.x, y: point.y - drag.grip.y });
  drawRuler();
}

export function cancelDrag() {
  drag = null;
  drawRuler();
}

/** @param {boolean} asWaypoint */
export function releaseDrag(asWaypoint) {
  if (!drag) return;
  if (asWaypoint) {
    drag.waypoints.push(drag.end);
    return;
  }
  if (corners().length) dragToken(drag.token, corners());
  cancelDrag();
}
