// Keeps a turn of the 3D surface through the next redraw. Plotly misses one that ends under a
// finger or outside the plot, and after a resize notes it in a layout that it no longer reads.

function keepCamera() {
  for (const graph of document.querySelectorAll(".js-plotly-plot")) {
    const layout = graph._fullLayout?.scene;
    if (!layout?._scene?.glplot) continue;
    layout._scene.saveLayout(graph.layout);
    layout.camera = layout._scene.getCamera();
  }
}

addEventListener("pointerup", keepCamera, true);
addEventListener("pointercancel", keepCamera, true);
