// Play only moves a slider, one stop for each screen refresh, as a steady hand would.

const player = {
  key: null,

  start(key, button) {
    const { stops } = session.view.sliders[key];
    const from = nearestStop(session.view.sliders[key], display.thumbs[key]);
    let index = from >= stops.length - 1 ? 0 : from;
    let last = 0;
    Object.assign(this, { key, button });
    button.ariaLabel = "Pause";
    const tick = (now) => {
      if (index >= stops.length || !session.view.sliders[key]) return this.stop();
      // It waits for its frames, and runs no faster on a 120 Hz screen.
      if (now - last > 12) {
        last = now;
        hand.move(key, sweeps.frame(key, index) ? index++ : index);
      }
      this.next = requestAnimationFrame(tick);
    };
    this.next = requestAnimationFrame(tick);
  },

  stop() {
    if (!this.key) return;
    cancelAnimationFrame(this.next);
    this.button.ariaLabel = "Play";
    this.key = null;
    hand.release();
  },

  nudge(key, by) {
    const { stops } = session.view.sliders[key];
    const value = Number(dash_component_api.getLayout({ box: key }).props.value) + by;
    if (value >= stops[0] && value <= stops.at(-1)) session.edit(key, String(value));
  },
};

addEventListener("click", (event) => {
  const button = event.target.closest("[data-play]");
  if (!button) return;
  const { play: key, move } = button.dataset;
  const wasPlaying = player.key;
  player.stop();
  if (move !== "play") player.nudge(key, move === "on" ? 1 : -1);
  else if (!wasPlaying) player.start(key, button);
});
