// For each app, `shown(shot)` lists the value of the filmed slider that each plot has really drawn.

const every = (selector) => [...document.querySelectorAll(selector)];

const readers = {
  atlas: {
    values: new WeakMap(),
    settled: () => document.body.dataset.state === "rest",
    // The parser has finished the still picture once it has reached what follows it.
    still: () => document.querySelector("#first-sight ~ #react-entry-point"),
    shown({ key, plots, depth }) {
      return plots.flatMap((plot) => every(`[data-slot="${plot}/${depth}"]`)).map((layer) => {
        const value = layer.firstChild ? this.inLayer(layer, key) : this.inPlotly(layer, key);
        // A picture outlives the sweep or the view that it came from.
        if (value !== undefined) this.values.set(layer, Number(value));
        return this.values.get(layer);
      });
    },
    inLayer(layer, key) {
      const frames = sweeps.held[key]?.tracks[layer.dataset.slot]?.frames;
      const picture = display.contents.get(layer);
      // A stalled descent looks the same at many stops, and is right at each of them.
      const index = frames?.[hand.at?.index] === picture ? hand.at.index : frames?.indexOf(picture);
      return session.view.sliders[key].stops[index];
    },
    inPlotly(layer, key) {
      const graph = layer.parentElement.querySelector(".js-plotly-plot:has(.contourlayer path)");
      const current = graph && graph._fullLayout.datarevision === session.view?.number;
      return current ? session.view.values[key] : undefined;
    },
  },

  // Any page of Loss Atlas as a whole, which comes to rest only once Plotly has drawn.
  page: {
    still: () => readers.atlas.still(),
    shown: () => (document.body && readers.atlas.settled() ? [session.view.number] : []),
  },

  textbook: {
    shown: ({ key }) =>
      every(".js-plotly-plot:has(.contourlayer path)").map((graph) => graph._fullLayout.meta[key]),
  },

  // New data reach Bokeh's canvas only at its next repaint, so note what each repaint drew.
  bokeh: {
    painted: new Map(),
    shown({ key, plots }) {
      return plots.map((name) => {
        const plot = window.Bokeh?.documents?.[0]?.get_model_by_name(name);
        if (plot && !this.painted.has(plot)) this.follow(plot);
        // Arrows and paths are sent after the bands beneath them, so the last source speaks for all.
        return this.painted.get(plot)?.[key][0];
      });
    },
    follow(plot) {
      const view = Bokeh.index.find_one(plot);
      if (!view) return;
      const note = () => this.painted.set(plot, plot.renderers.at(-1).data_source.data);
      this.painted.set(plot, null);
      view.repainted.connect(note);
      if (view._render_count) note();
    },
  },

  floor: {
    shown({ key }) {
      const place = every("[data-slider]").findIndex((slider) => slider.dataset.slider === key);
      const value = parseFloat(document.getElementById("word")?.textContent.split(" ")[place]);
      return [value, value];
    },
  },
};
