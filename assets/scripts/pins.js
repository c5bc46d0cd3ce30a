// Places pins on a plot, by a click, a drag or the arrow keys. The server turns places into numbers.

import { on } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A press that moves further than this many pixels is a drag, not a click.
const CLICK_PIXELS = 5;

/** @param {number} share */
const clamped = (share) => Math.min(Math.max(share, 0), 1);

/** Where a pointer is, as shares of the area between a plot's axes. @param {HTMLElement} plot @param {PointerEvent} event */
function sharesOf(plot, { clientX, clientY }) {
  const { left, top, width, height } = /** @type {Element} */ (plot.querySelector(".area"))
    .getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

/** @param {HTMLElement} pin @param {number[]} shares */
function move(pin, shares) {
  [pin.style.left, pin.style.top] = shares.map((share) => `${100 * clamped(share)}%`);
}

/** @param {(edit: import("./session.js").Edit) => void} edit */
export function listenToPins(edit) {
  /** @param {HTMLElement} plot @param {number[]} shares @param {string} [pin] */
  const place = (plot, shares, pin) => {
    const [across, down] = shares.map(clamped);
    edit({
      key: "place-pin",
      value: pin ?? "",
      source: pin,
      place: { plot: String(plot.dataset.plot), across, down },
    });
  };

  on("pointerdown", "[data-clickable]", (plot, press) => {
    const button = /** @type {Element} */ (press.target).closest("button");
    const pin = button?.dataset.pin;
    if (press.button || (button && !pin)) return;
    const gesture = new AbortController();
    const options = { signal: gesture.signal, capture: true };
    let dragged = false;
    addEventListener("pointermove", (event) => {
      dragged ||=
        Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_PIXELS;
      if (button && dragged) move(button, sharesOf(plot, event));
    }, options);
    addEventListener("pointerup", (event) => {
      gesture.abort();
      const shares = sharesOf(plot, event);
      const inside = shares.every((share) => share === clamped(share));
      if (pin ? dragged : inside && !dragged) place(plot, shares, pin);
    }, options);
    addEventListener("pointercancel", () => gesture.abort(), options);
  });

  on("keydown", "[data-pin]", (pin, event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const step = event.shiftKey ? 0.1 : 0.02;
    const shares = [pin.style.left, pin.style.top].map((at, i) =>
      parseFloat(at) / 100 + step * ARROWS[event.key][i]
    );
    move(pin, shares);
    place(/** @type {HTMLElement} */ (pin.closest("[data-plot]")), shares, pin.dataset.pin);
  });
}
