// Records, on the page's own clock, each input and each frame that shows something new.

function film(reader, shot) {
  const camera = { frames: [], inputs: {} };
  camera.shows = (value) => camera.frames.at(-1)?.values.every((v) => Math.abs(v - value) < 1e-6);
  camera.settled = () => reader.settled?.() ?? true;

  for (const type of ["pointerdown", "pointerup", "keydown"]) {
    addEventListener(type, (event) => (camera.inputs[type] = event.timeStamp), { capture: true });
  }

  // A resize observer runs after all of a frame's animation callbacks and just before its paint.
  // Looking from an animation callback would see an app that draws in a later one a frame late.
  const shutter = document.createElement("div");
  shutter.style.cssText = "position: fixed; contain: strict; visibility: hidden; height: 1px";
  new ResizeObserver(() => {
    const values = reader.shown(shot);
    const complete = values.length === shot.plots.length && values.every(Number.isFinite);
    if (complete && String(values) !== String(camera.frames.at(-1)?.values)) {
      camera.frames.push({ time: performance.now(), values });
    }
    if (complete || reader.still?.()) camera.drawn ??= performance.now();
    if (complete && camera.settled()) camera.live ??= performance.now();
  }).observe(shutter);

  const tick = () => {
    if (!shutter.isConnected) document.body?.append(shutter);
    shutter.style.width = shutter.style.width === "1px" ? "2px" : "1px";
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
  return camera;
}
