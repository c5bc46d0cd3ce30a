// Follows the slider that the user is moving, and tells the server once it comes to rest.

const nearestStop = (slider, position) => Math.round((position - slider.low) / slider.step);

const hand = {
  at: null, // { key, index, pointed } from the first move until the edit is sent.
  pressed: null, // The slider that a pointer is dragging.

  // React takes three screen refreshes to move a dragged thumb, so the picture follows the pointer.
  point({ clientX, buttons }) {
    if (!this.pressed || buttons !== 1) return;
    const key = this.pressed.closest("[data-slider]").dataset.slider;
    const slider = session.view?.sliders[key];
    if (!slider) return;
    const { left, width } = this.pressed.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    const index = Math.round(share * (slider.stops.length - 1));
    if (player.key) player.stop();
    if (this.at?.key !== key || this.at.index !== index) this.move(key, index);
    this.at.pointed = true;
  },

  // This page moves thumbs too, but only the user's has the focus.
  notice(thumb) {
    const key = thumb.closest("[data-slider]").dataset.slider;
    const slider = session.view?.sliders[key];
    const position = Number(thumb.ariaValueNow);
    if (!slider || thumb !== document.activeElement || position === display.thumbs[key]) return;
    if (this.at?.pointed) return;
    player.stop();
    this.move(key, nearestStop(slider, position));
  },

  move(key, index) {
    if (this.at && this.at.key !== key) this.release();
    this.at = { key, index };
    display.refresh();
    this.releaseSoon();
  },

  // A held arrow key repeats faster than this, so it counts as one drag.
  releaseSoon() {
    clearTimeout(this.pause);
    if (!this.pressed && !player.key) this.pause = setTimeout(() => this.release(), 60);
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
  hand.pressed = event.target.closest("[data-slider] .dash-slider-root");
  if (!event.target.closest("[role=slider]")) hand.point(event);
});
addEventListener("pointermove", (event) => hand.point(event));
addEventListener("keydown", () => delete hand.at?.pointed, true);
for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, () => {
    if (!hand.pressed) return;
    hand.pressed = null;
    hand.releaseSoon();
  });
}

// Dash's callback hears of a key step two screen refreshes later, so the picture follows the thumb.
new MutationObserver((changes) => changes.forEach(({ target }) => hand.notice(target))).observe(
  document.body,
  { subtree: true, attributeFilter: ["aria-valuenow"] },
);
