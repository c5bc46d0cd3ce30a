// After a resize, Plotly notes a turn of a 3D scene in a layout that it no longer reads, and the
// next redraw snaps the camera back. This notes it in the current one too.

const followed = new WeakSet();

addEventListener("atlas:view", () => {
  for (const graph of document.querySelectorAll(".js-plotly-plot")) {
    if (followed.has(graph) || !graph._fullLayout?.scene) continue;
    followed.add(graph);
    graph.on("plotly_relayout", ({ "scene.camera": camera }) => {
      if (camera) graph._fullLayout.scene.camera = camera;
    });
  }
});
