// Finds a slider, and marks in the page's timeline each press, each release and each new picture.

const globals = /** @type {any} */ (globalThis);

/**
 * Bokeh's controls lie in shadow trees.
 * @param {string} selector @param {Document | ShadowRoot | null} root @returns {Element | undefined}
 */
function search(selector, root) {
  const hosts = () => [...root?.querySelectorAll("*") ?? []].filter((host) => host.shadowRoot);
  return root?.querySelector(selector) ??
    hosts().map((host) => search(selector, host.shadowRoot)).find(Boolean);
}

/** The ends of a slider's track, its thumb's middle and its number of stops. @param {string} key */
function findSlider(key) {
  const slider = search(`[data-slider="${key}"]`, document);
  if (slider instanceof HTMLInputElement) {
    slider.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = slider.getBoundingClientRect();
    // The thumb's middle stops short of each end by half of its width.
    const [left, right, last] = [x + 8, x + width - 8, Number(slider.max)];
    const thumb = left + (right - left) * slider.valueAsNumber / last;
    return width ? { left, right, thumb, y: y + height / 2, stops: last + 1 } : null;
  }
  const [track, handle] = [".noUi-base", ".noUi-handle"].map((part) =>
    search(part, slider?.shadowRoot ?? null)?.getBoundingClientRect()
  );
  if (!track?.width || !handle) return null;
  const [thumb, y] = [handle.x + handle.width / 2, handle.y + handle.height / 2];
  const stops = Number(slider?.getAttribute("data-stops"));
  return { left: track.left, right: track.right, thumb, y, stops };
}

/** The player changes all the layers of a frame at once, and only those that differ. */
function watchLayers() {
  const observer = new MutationObserver(() => performance.mark("picture"));
  for (const layer of document.querySelectorAll(".layer")) {
    observer.observe(layer, { childList: true });
  }
  return document.readyState !== "loading" || observer.disconnect();
}

/** Bokeh has a new picture once each of these plots has painted new data. @param {string[]} names */
function watchBokeh(names) {
  const plots = names.map((name) => globals.Bokeh?.documents?.[0]?.get_model_by_name(name));
  const views = plots.map((plot) => plot && globals.Bokeh.index.find_one(plot));
  if (!views.every((view) => view?._render_count)) return false;
  // Arrows and paths are sent after the bands beneath them, so the last source speaks for all.
  const dataOf = (/** @type {number} */ i) => plots[i].renderers.at(-1).data_source.data;
  const painted = plots.map((_, i) => dataOf(i));
  let counted = [...painted];
  for (const [i, view] of views.entries()) {
    view.repainted.connect(() => {
      painted[i] = dataOf(i);
      if (painted.some((data, n) => data === counted[n])) return;
      counted = [...painted];
      performance.mark("picture");
    });
  }
  return true;
}

addEventListener("pointerdown", () => performance.mark("press"), { capture: true });
addEventListener("pointerup", () => performance.mark("release"), { capture: true });
globals.camera = { findSlider, watchLayers, watchBokeh };
