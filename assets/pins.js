// Places pins on a plot, by a click, a tap or a drag.
// Plotly's own clicks snap to the grid, and on a touch screen it is not listening (see plots.css).

const pins = {
  doubleClickWithin: 320,

  // Where an event falls in a graph's data, held to the axes, and whether it fell within them.
  locate(graph, event) {
    const { xaxis, yaxis } = graph._fullLayout;
    const corner = graph.getBoundingClientRect();
    const scale = this.scale(graph);
    const pixels = [
      (event.clientX - corner.left) / scale - xaxis._offset,
      (event.clientY - corner.top) / scale - yaxis._offset,
    ];
    const held = [xaxis, yaxis].map((axis, i) => Math.max(0, Math.min(axis._length, pixels[i])));
    const point = [xaxis, yaxis].map((axis, i) => {
      const [low, high] = graph._fullLayout.meta["xy"[i]];
      const value = axis.p2c(held[i]);
      // These digits are finer than a pixel. A logarithmic axis has its range in decades.
      const span = (high - low) * (axis.type === "log" ? value : 1);
      return value.toFixed(Math.max(0, Math.min(100, 3 - Math.floor(Math.log10(span)))));
    });
    return { pixels, point: point.join(" "), inside: String(held) === String(pixels) };
  },

  scale: (graph) => graph.getBoundingClientRect().width / graph.offsetWidth,

  graphAt: (event) => event.target.closest("[data-click] .js-plotly-plot:has(.cartesianlayer .xy)"),

  click(event) {
    const graph = this.graphAt(event);
    if (!graph || this.dragged) return;
    const { point, inside } = this.locate(graph, event);
    const { xaxis, meta } = graph._fullLayout;
    const zoomed = xaxis.l2p(meta.x[1]) - xaxis.l2p(meta.x[0]) > xaxis._length + 1;
    const second = event.timeStamp - this.zoomedClickAt < 2 * this.doubleClickWithin;
    clearTimeout(this.pending);
    if (!inside || second) return;
    if (!zoomed) return session.edit("place-pin", point);
    // This may be the first half of the double click that resets the zoom, which moves nothing.
    this.zoomedClickAt = event.timeStamp;
    this.pending = setTimeout(() => session.edit("place-pin", point), this.doubleClickWithin);
  },

  grab(event) {
    this.dragged = false;
    const graph = this.graphAt(event);
    if (!graph || event.button) return;
    const { xaxis, yaxis } = graph._fullLayout;
    const [across, down] = this.locate(graph, event).pixels;
    const near = ({ x, y }) => Math.hypot(xaxis.c2p(x[0]) - across, yaxis.c2p(y[0]) - down) < 12;
    const pin = graph._fullData.findLast((trace) => trace.meta?.pin && near(trace));
    if (!pin) return;
    event.stopPropagation(); // Or Plotly would start to zoom.
    event.preventDefault();
    const drawing = graph.querySelector(`.trace${pin.uid}`);
    const follow = (move) => {
      this.dragged = true;
      const [x, y] = this.locate(graph, move).pixels;
      drawing.style.translate = `${x - across}px ${y - down}px`;
    };
    const drop = (up) => {
      removeEventListener("mousemove", follow);
      if (!this.dragged) return;
      session.edit("place-pin", `${this.locate(graph, up).point} ${pin.meta.pin}`);
      addEventListener("atlas:view", () => (drawing.style.translate = ""), { once: true });
    };
    addEventListener("mousemove", follow);
    addEventListener("mouseup", drop, { once: true });
  },
};

addEventListener("click", (event) => pins.click(event), { capture: true });
addEventListener("mousedown", (event) => pins.grab(event), { capture: true });
