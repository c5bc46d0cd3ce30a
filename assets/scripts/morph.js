// Changes the page into the server's new HTML, and leaves alone what only the browser knows.

import { all, byId, on } from "./dom.js";
import { library } from "./network.js";

/** @type {Element | null} A box with typing in it that has not been sent. */
let unsent = null;

on("input", "input[type=text]", (box) => (unsent = box));
for (const ending of /** @type {const} */ (["change", "blur"])) {
  on(ending, "input[type=text]", () => (unsent = null));
}

const callbacks = {
  /** @param {Node} old @param {Node} fresh */
  beforeNodeMorphed(old, fresh) {
    if (!(old instanceof Element)) return true;
    // Plotly fills a graph, and a plot's SVG has to stay until Plotly has drawn the new figure.
    const keepsSvg = old.matches(".layer") && !fresh.hasChildNodes();
    return !(old === unsent || keepsSvg || old.matches(".graph, #theme, dialog[open]"));
  },
  /** @param {string} name @param {Element} _ @param {string} change */
  beforeAttributeUpdated: (name, _, change) =>
    name !== "open" && !(name === "data-svg" && change === "remove"),
};

/** @returns {Promise<(html: string) => void>} */
export async function loadMorph() {
  const { Idiomorph } = await library("idiomorph");
  return (html) => {
    const focused = /** @type {HTMLInputElement} */ (document.activeElement);
    Idiomorph.morph(byId("page"), html, { callbacks });
    // A press may take its own button off the page. Focus then goes to the last one of its kind.
    if (!focused.isConnected && document.activeElement === document.body) {
      (all(`[name="${focused.name}"]`).at(-1) ?? all("main summary")[0])?.focus({
        preventScroll: true,
      });
    }
  };
}
