// Turns clicks and typing into edits.

addEventListener("click", (event) => {
  const button = event.target.closest("button[data-key]");
  if (!button) return;
  const flipped = button.ariaChecked === "true" ? "off" : "on";
  session.edit(button.dataset.key, button.role === "switch" ? flipped : button.dataset.value);
});

addEventListener("change", (event) => {
  const box = event.target.closest("[data-box]");
  if (box) session.edit(box.dataset.box, event.target.value);
});

// Plotly's own clicks snap to the grid, and on a touch screen it is not listening (see plots.css).
let pendingClick;
function clickPlot(event) {
  const plot = event.target.closest("[data-click]");
  const graph = plot?.querySelector(".js-plotly-plot");
  if (!graph || event.target.closest(".modebar")) return;
  const { xaxis: x, yaxis: y, meta } = graph._fullLayout;
  const corner = graph.getBoundingClientRect();
  const across = event.clientX - corner.left - x._offset;
  const down = event.clientY - corner.top - y._offset;
  if (across < 0 || across > x._length || down < 0 || down > y._length) return;

  // On a zoomed plot this may be half of the double click that resets it, which moves nothing.
  const zoomed = x.l2p(meta.x[1]) - x.l2p(meta.x[0]) - x._length > 1;
  const point = [x.p2l(across), y.p2l(down)].map((value) => value.toFixed(3)).join(" ");
  const send = () => session.edit(plot.dataset.click, point);
  if (pendingClick) return void (pendingClick.doubled = true);
  if (!zoomed) return send();
  pendingClick = {};
  setTimeout(() => {
    if (!pendingClick.doubled) send();
    pendingClick = null;
  }, 320);
}
addEventListener("click", clickPlot, { capture: true });
