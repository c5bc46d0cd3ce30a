// Makes the sliders and Play move the pictures. It needs only the page's markup and a source of
// frames: no Dash, no Plotly, no server and no other script.

/**
 * What the page shows at one stop of a slider.
 * @typedef {object} Frame
 * @property {Record<string, string>} values The settings that move with the slider.
 * @property {{kind: string, name: string, html: string}[]} slots
 */

// A held arrow key repeats faster than this, so it counts as one drag.
const PAUSE_MS = 80;
// Play takes one stop for each screen refresh, but runs no faster on a 120 Hz screen.
const PLAY_MS = 12;

/** @param {HTMLInputElement} slider */
export const stopsOf = (slider) => String(slider.dataset.stops).split(" ");

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement | null} */ (document.getElementById(id));

export class Player {
  /** @type {HTMLInputElement | null} The slider in motion, from its first move to its release. */
  slider = null;
  /** @type {Frame | undefined} The frame that is on screen for that slider. */
  frame;
  /** @type {HTMLElement | null} The Play button, while it is playing. */
  #playing = null;
  #pressed = false;
  #timer = 0;
  /** @type {Record<string, string>} The values that this drag has put on screen. */
  #values = {};
  /** @type {Map<string, {element: Element | null, inSight: boolean, wanted?: string, html?: string}>} */
  #slots = new Map();

  /**
   * @param {(key: string, stop: number) => Frame | undefined} frameAt
   * @param {(key: string, value: string, shown: boolean) => void} onRelease
   * @param {() => void} onMove
   */
  constructor(frameAt, onRelease = () => {}, onMove = () => {}) {
    this.frameAt = frameAt;
    this.onRelease = onRelease;
    this.onMove = onMove;
    addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement) || !target.dataset.slider) return;
      this.#pause();
      this.#move(target);
    });
    addEventListener("pointerdown", ({ target }) => {
      this.#pressed = target instanceof Element && target.matches("[data-slider]");
    });
    for (const ending of ["pointerup", "pointercancel"]) {
      addEventListener(ending, () => {
        if (this.#pressed) this.release();
        this.#pressed = false;
      });
    }
    addEventListener("scroll", () => {
      this.#fill(true);
      for (const slot of this.#slots.values()) slot.inSight = true;
    });
    addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && target.dataset.play) this.#press(target);
    });
  }

  /** Move a slider on by so many stops. @param {string} key @param {number} by */
  step(key, by) {
    const slider = input(`slider-${key}`);
    if (!slider) return;
    this.#pause();
    slider.valueAsNumber += by;
    this.#move(slider);
  }

  /** Show the frame for the slider in motion. Call it again when more frames have arrived. */
  refresh() {
    if (!this.slider) return;
    const key = String(this.slider.dataset.slider);
    const stop = this.slider.valueAsNumber;
    this.frame = this.frameAt(key, stop);
    for (const { kind, name, html } of this.frame?.slots ?? []) {
      this.#slot(kind, name).wanted = html;
    }
    this.#fill(false);
    const values = this.frame?.values ?? { [key]: stopsOf(this.slider)[stop] };
    for (const [name, text] of Object.entries(values)) this.#showValue(name, text);
    this.onMove();
  }

  release() {
    const { slider, frame } = this;
    this.#pause();
    clearTimeout(this.#timer);
    this.slider = null;
    this.#fill(true);
    this.#slots.clear();
    this.#values = {};
    if (!slider) return;
    const key = String(slider.dataset.slider);
    const value = stopsOf(slider)[slider.valueAsNumber];
    this.onRelease(key, value, frame?.values[key] === value);
  }

  /** @param {HTMLInputElement} slider */
  #move(slider) {
    if (this.slider && this.slider !== slider) this.release();
    this.slider = slider;
    this.refresh();
    clearTimeout(this.#timer);
    if (!this.#pressed && !this.#playing) this.#timer = setTimeout(() => this.release(), PAUSE_MS);
  }

  /** @param {HTMLButtonElement} button */
  #press(button) {
    const key = String(button.dataset.play);
    const slider = input(`slider-${key}`);
    if (button.value) return this.step(key, Number(button.value));
    const wasPlaying = this.#playing;
    this.release();
    if (wasPlaying || !slider) return;
    this.#playing = button;
    button.setAttribute("aria-label", "Pause");
    if (slider.value === slider.max) slider.value = "0";
    this.#move(slider);
    let last = 0;
    /** @param {number} now */
    const tick = (now) => {
      if (this.#playing !== button) return;
      if (slider.value === slider.max) return this.release();
      if (this.frame && now - last > PLAY_MS) {
        last = now;
        slider.valueAsNumber += 1;
        this.#move(slider);
      }
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  #pause() {
    this.#playing?.setAttribute("aria-label", "Play");
    this.#playing = null;
  }

  /** @param {string} kind @param {string} name */
  #slot(kind, name) {
    const selector = `[data-${kind}="${name}"]`;
    let slot = this.#slots.get(selector);
    if (!slot) {
      const element = document.querySelector(selector);
      const { top = 0, bottom = 0 } =
        (element?.closest("[data-plot]") ?? element)?.getBoundingClientRect() ?? {};
      this.#slots.set(selector, slot = { element, inSight: top < innerHeight && bottom >= 0 });
    }
    return slot;
  }

  /** What is out of sight waits for a scroll or the release. @param {boolean} everything */
  #fill(everything) {
    for (const slot of this.#slots.values()) {
      if (!slot.element || slot.html === slot.wanted || !(everything || slot.inSight)) continue;
      if (slot.html === undefined) {
        slot.element.closest("[data-plot]")?.setAttribute("data-svg", "");
      }
      slot.element.innerHTML = slot.html = String(slot.wanted);
    }
  }

  /** @param {string} key @param {string} text */
  #showValue(key, text) {
    if (this.#values[key] === text) return;
    this.#values[key] = text;
    const slider = input(`slider-${key}`);
    slider?.setAttribute("aria-valuetext", text);
    const stop = slider && slider !== this.slider ? stopsOf(slider).indexOf(text) : -1;
    if (slider && stop >= 0) slider.valueAsNumber = stop;
    for (const control of document.getElementsByName(key)) {
      if (!(control instanceof HTMLInputElement)) continue;
      if (control.type === "radio") control.checked = control.value === text;
      else if (control.value !== text) control.value = text;
    }
  }
}
