// Follows the slider that the user is moving, and tells the server once it comes to rest.

const hand = {
  at: null, // { key, index } from the first move until the edit is sent.
  pressed: false,

  // Dash also reports the thumbs that this page moves itself; the user's has the focus.
  notice() {
    const key = document.activeElement.closest("[data-slider]")?.dataset.slider;
    const slider = session.view?.sliders[key];
    if (!slider) return;
    const { value } = dash_component_api.getLayout({ slider: key }).props;
    if (value !== display.thumbs[key]) this.move(key, Math.round((value - slider.low) / slider.step));
  },

  move(key, index) {
    if (this.at && this.at.key !== key) this.release();
    this.at = { key, index };
    display.refresh();
    // A held arrow key repeats faster than this, so it counts as one drag.
    clearTimeout(this.pause);
    if (!this.pressed) this.pause = setTimeout(() => this.release(), 90);
  },

  // The slider's value, and its frame if that has arrived.
  reading() {
    const { key, index } = this.at ?? {};
    const value = session.view.sliders[key]?.stops[index];
    return value === undefined ? null : { key, value, frame: sweeps.frame(key, index) };
  },

  release() {
    clearTimeout(this.pause);
    const reading = this.at && this.reading();
    this.at = null;
    if (!reading) return;
    session.edit(reading.key, reading.value, reading.frame?.values);
    sweeps.fetchAhead(reading.key);
  },
};

addEventListener("pointerdown", (event) => {
  hand.pressed = Boolean(event.target.closest("[data-slider]"));
});
for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, () => {
    if (!hand.pressed) return;
    hand.pressed = false;
    // Dash may not have reported the last move yet.
    hand.pause = setTimeout(() => hand.release(), 40);
  });
}
