/** `canvas.interface.grid`: named layers of coloured cells, drawn on this client only. */
import { svg } from "../../common/html.js";

export const highlightLayer = svg("g", { class: "highlights", "pointer-events": "none" });
/** @type {Map<string, {name: string, positions: Set<string>, element: SVGElement}>} */
const layers = new Map();

/** @param {number} color */
const css = (color) => `#${Number(color).toString(16).padStart(6, "0")}`;

export const gridLayer = {
  /** @param {string} name */
  addHighlightLayer(name) {
    if (!layers.has(name)) {
      const element = highlightLayer.appendChild(svg("g", { "data-layer": name }));
      layers.set(name, { name, positions: new Set(), element });
    }
    return layers.get(name);
  },

  /** @param {string} name */
  getHighlightLayer: (name) => layers.get(name),

  /** @param {string} name */
  clearHighlightLayer(name) {
    layers.get(name)?.positions.clear();
    layers.get(name)?.element.replaceChildren();
  },

  /** @param {string} name */
  destroyHighlightLayer(name) {
    layers.get(name)?.element.remove();
    layers.delete(name);
  },

  /** `x` and `y` are the cell's top left corner. A cell keeps its first colour until the layer is cleared.
   * @param {string} name @param {Point & {color?: number, border?: number | null, alpha?: number}} options */
  highlightPosition(name, { x, y, color = 0x33bbff, border = null, alpha = 0.25 }) {
    const layer = layers.get(name);
    const { size, isGridless, isHexagonal } = canvas.grid;
    if (!layer || isGridless || layer.positions.has(`${x},${y}`)) return;
    layer.positions.add(`${x},${y}`);
    layer.element.append(
      svg("rect", {
        x,
        y,
        width: size,
        height: size,
        rx: isHexagonal && size / 2,
        fill: css(color),
        "fill-opacity": alpha,
        stroke: border !== null && css(border),
        "vector-effect": "non-scaling-stroke",
      }),
    );
  },
};

/** Drawing a scene loses the layers themselves, not just their cells. */
export function dropHighlights() {
  for (const name of layers.keys()) gridLayer.destroyHighlightLayer(name);
}
