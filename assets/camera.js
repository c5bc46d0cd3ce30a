// Keeps a turn of the 3D surface through the next redraw. Plotly misses one that ends under a
// finger or outside the plot, and after a resize notes it in a layout that it no longer reads.

const surfaces = () => all(".js-plotly-plot").filter((graph) => graph._fullLayout?.scene?._scene?.glplot);

function keepCamera() {
  for (const { layout, _fullLayout: { scene } } of surfaces()) {
    scene._scene.saveLayout(layout);
    scene.camera = scene._scene.getCamera();
  }
}

addEventListener("pointerup", keepCamera, true);
addEventListener("pointercancel", keepCamera, true);
