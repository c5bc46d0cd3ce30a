// The only script that knows Plotly. It keeps each plot's latest figure, and draws it when asked.

import { start } from "../dom.js";
import { loadScripts } from "../network.js";

/** @typedef {import("../../types.d.ts").Figure} Figure */
/** @typedef {any} Graph An element in which Plotly has drawn. */

const globals = /** @type {any} */ (globalThis);
const CONFIG = {
  displayModeBar: false,
  showTips: false,
  doubleClick: false,
  showAxisDragHandles: false,
};

/** @type {Map<string, Figure>} */
const figures = new Map();
/** @type {Map<Graph, {figure?: Figure, width: number, turned?: boolean}>} */
const graphs = new Map();

const resizing = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const state = graphs.get(target);
    if (!state || !target.clientWidth || state.width === target.clientWidth) continue;
    state.width = target.clientWidth;
    globals.Plotly.relayout(target, { width: target.clientWidth, height: target.clientHeight });
  }
});

export const load = () => loadScripts([start.plotly]);
export const isLoaded = () => Boolean(globals.Plotly);
export const knownDigests = () =>
  [...figures.values()].flatMap((f) => [f.digest, f.background_digest]);

/** @param {Record<string, Figure>} changed */
export function receive(changed) {
  for (const [name, figure] of Object.entries(changed)) {
    figures.set(name, {
      ...figure,
      background: figure.background ?? figures.get(name)?.background ?? [],
    });
  }
}

/** Draw a plot's figure unless it is there already. @param {HTMLElement} plot @param {(key: string, window: string) => void} onZoom */
export async function draw(plot, onZoom) {
  const figure = figures.get(String(plot.dataset.plot));
  /** @type {Graph} */
  const graph = plot.querySelector(".graph");
  const isNew = !graphs.has(graph);
  const state = graphs.get(graph) ?? { width: 0 };
  if (!figure || state.figure === figure) return;
  graphs.set(graph, Object.assign(state, { figure, width: graph.clientWidth }));
  // Plotly writes into the layout that it is given.
  const layout = {
    ...structuredClone(figure.layout),
    width: graph.clientWidth,
    height: graph.clientHeight,
  };
  await globals.Plotly.react(
    graph,
    [...(figure.background ?? []), ...figure.data],
    withCamera(layout, graph),
    CONFIG,
  );
  if (graph.querySelector(".no-webgl")) document.body.classList.add("lacks-webgl");
  if (!isNew) return;
  resizing.observe(graph);
  graph.addEventListener("pointerdown", () => (state.turned = true));
  graph.on("plotly_relayout", (/** @type {object} */ change) => {
    if (!plot.dataset.zoom || !Object.keys(change).some((key) => key.includes("axis.range"))) {
      return;
    }
    state.figure = undefined;
    onZoom(plot.dataset.zoom, [...graph.layout.xaxis.range, ...graph.layout.yaxis.range].join(":"));
  });
}

let following = false;

/** A surface has no SVG, so in a drag Plotly draws its frames, and skips those it has no time for. */
export async function followSurface() {
  /** @type {Graph} */
  const graph = [...graphs.keys()].find((each) => each.layout?.scene);
  const frame = graph?.closest("[data-svg]")?.querySelector("[data-figure]:not([data-drawn])");
  const state = graphs.get(graph);
  if (following || !frame || !state) return;
  following = frame.toggleAttribute("data-drawn", true);
  state.figure = undefined;
  const { data, layout } = JSON.parse(String(frame.textContent));
  const sized = { ...layout, width: graph.clientWidth, height: graph.clientHeight };
  await globals.Plotly.react(graph, data, withCamera(sized, graph), CONFIG);
  await new Promise(requestAnimationFrame);
  following = false;
  followSurface();
}

/** Free the graphs that have left the page. With `turned`, also those whose 3D view has been turned. */
export function purge(turned = false) {
  for (const [graph, state] of graphs) {
    if (graph.isConnected && !(turned && state.turned && graph.layout.scene)) continue;
    resizing.unobserve(graph);
    globals.Plotly.purge(graph);
    graphs.delete(graph);
  }
}

/** A figure as a picture file. @param {Graph} figure @param {HTMLElement | null} plot @param {string} format */
export function toImage(figure, plot, format) {
  const { width, height } = withCamera(figure.layout, plot?.querySelector(".graph"));
  return globals.Plotly.toImage(figure, { format, width, height, scale: format === "png" ? 3 : 1 });
}

/** @param {Graph} layout @param {Graph} graph */
function withCamera(layout, graph) {
  // Plotly's public layout misses a turn that ends under a finger or outside the plot.
  const camera = graphs.get(graph)?.turned && graph._fullLayout?.scene?._scene?.getCamera();
  if (camera && layout.scene) layout.scene.camera = camera;
  return layout;
}
