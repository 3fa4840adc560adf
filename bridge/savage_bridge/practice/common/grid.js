/** A scene's grid: square, hexagonal or none. */
import { CONST } from "./constants.js";

const { GRIDLESS, SQUARE, HEXODDR, HEXODDQ } = CONST.GRID_TYPES;
const HEX_PITCH = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);

/** @type {((count: number) => number)[]} What some diagonal steps cost, in `GRID_DIAGONALS` order. */
const DIAGONAL_COST = [
  (n) => n,
  (n) => n * Math.SQRT2,
  (n) => n * 1.5,
  (n) => n * 2,
  (n) => Math.floor(n * 1.5),
  (n) => Math.ceil(n * 1.5),
  (n) => n * 2,
];

/** @param {Point} a @param {Point} b */
export const pixelsBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Grid {
  /** @param {{type: number, size: number, distance: number, units: string}} source @param {number} diagonals */
  constructor({ type, size, distance, units }, diagonals = 0) {
    this.type = type;
    this.size = size;
    this.distance = distance;
    this.units = units;
    this.isGridless = type === GRIDLESS;
    this.isSquare = type === SQUARE;
    this.isHexagonal = type > SQUARE;
    this.columns = type >= HEXODDQ;
    if (this.isSquare) this.diagonals = diagonals;
  }

  /** @param {Data} place an offset or a point @returns {Point} */
  getCenterPoint(place) {
    if (!("i" in place) && this.isGridless) return { x: place.x, y: place.y };
    const { i, j } = "i" in place ? place : this.getOffset(place);
    if (this.isGridless) return { x: j, y: i };
    if (this.isSquare) return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
    const [line, cell] = this.columns ? [j, i] : [i, j];
    const shifted = Math.abs(line % 2) === (this.type === HEXODDR || this.type === HEXODDQ ? 1 : 0);
    const along = (cell + (shifted ? 0.5 : 0)) * this.size;
    const across = (line * HEX_PITCH + HEX_RADIUS) * this.size;
    return this.columns ? { x: across, y: along } : { x: along, y: across };
  }

  /** @param {Data} place an offset or a point @returns {Point} */
  getTopLeftPoint(place) {
    const { x, y } = this.getCenterPoint(place);
    const half = this.isGridless ? 0 : this.size / 2;
    return { x: x - half, y: y - half };
  }

  /** @param {Point} point @returns {Offset} */
  getOffset(point) {
    if (this.isGridless) return { i: Math.floor(point.y), j: Math.floor(point.x) };
    const pitch = this.isSquare ? 1 : HEX_PITCH;
    const i = Math.floor(point.y / this.size / (this.columns ? 1 : pitch));
    const j = Math.floor(point.x / this.size / (this.columns ? pitch : 1));
    if (this.isSquare) return { i, j };
    const away = (/** @type {Offset} */ offset) => pixelsBetween(this.getCenterPoint(offset), point);
    const around = [-1, 0, 1].flatMap((di) => [-1, 0, 1].map((dj) => ({ i: i + di, j: j + dj })));
    return around.sort((a, b) => away(a) - away(b))[0];
  }

  /** @param {Point} from @param {Point} to */
  #steps(from, to) {
    const [a, b] = [this.getCenterPoint(from), this.getCenterPoint(to)];
    const [dx, dy] = [Math.abs(a.x - b.x) / this.size, Math.abs(a.y - b.y) / this.size];
    if (this.isSquare)
      return { spaces: Math.round(Math.max(dx, dy)), diagonals: Math.round(Math.min(dx, dy)) };
    const [lines, along] = this.columns ? [dx / HEX_PITCH, dy] : [dy / HEX_PITCH, dx];
    return { spaces: Math.round(lines + Math.max(0, along - lines / 2)), diagonals: 0 };
  }

  /** Every cell on the way, the first included. @param {Point[]} points @returns {Offset[]} */
  getDirectPath(points) {
    if (this.isGridless) return points.map((point) => this.getOffset(point));
    const centers = points.map((point) => this.getCenterPoint(point));
    const path = centers.slice(0, 1).map((center) => this.getOffset(center));
    centers.slice(1).forEach((to, index) => {
      const from = centers[index];
      const { spaces } = this.#steps(from, to);
      for (let step = 1; step <= spaces; step++) {
        // The nudge settles a line that runs exactly between two cells.
        const along = (/** @type {"x" | "y"} */ axis) =>
          from[axis] + ((to[axis] - from[axis]) * step) / spaces + 0.01;
        path.push(this.getOffset({ x: along("x"), y: along("y") }));
      }
    });
    return path;
  }

  /** @param {Point[]} points */
  measurePath(points) {
    let [spaces, diagonals, pixels] = [0, 0, 0];
    points.slice(1).forEach((to, index) => {
      pixels += pixelsBetween(points[index], to);
      if (this.isGridless) return;
      const steps = this.#steps(points[index], to);
      spaces += steps.spaces;
      diagonals += steps.diagonals;
    });
    const cells = this.isGridless
      ? pixels / this.size
      : spaces - diagonals + DIAGONAL_COST[this.diagonals ?? 0](diagonals);
    return { distance: cells * this.distance, cost: cells * this.distance, spaces, diagonals };
  }
}

/** Where the map lies on the padded canvas. @param {Data} scene source data */
export function sceneDimensions({ width, height, padding, grid }) {
  const [sceneX, sceneY] = [width, height].map((side) => Math.ceil((side * padding) / grid.size) * grid.size);
  return {
    sceneX,
    sceneY,
    sceneWidth: width,
    sceneHeight: height,
    width: width + 2 * sceneX,
    height: height + 2 * sceneY,
    size: grid.size,
    distance: grid.distance,
  };
}
