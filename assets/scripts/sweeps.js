// Fetches each slider's frames in pieces: a coarse pass first, then the stops nearest the thumb.

import { all, sleep, start } from "./dom.js";
import { notify } from "./messages.js";
import { request, RequestError, withRetries } from "./network.js";

/** @typedef {import("./player.js").Frame} Frame */

// A frame may stand in for a missing one this many stops away.
const MOST_GAP = 3;
// These sliders are likely to be dragged next: one with Play, or one of the chosen objective.
const LIKELY = ".player *, .explore .dock > .slider *, .family:has(:checked) *";
const AT_ONCE = 2;
// The pause before a request grows with the server's refusals, to leave a full server its edits.
const PAUSES_MS = [0, 50, 100, 200, 400, 800, 1600, 3200];
// Frames that nobody waits for pause this many times as long.
const PATIENCE = 5;

class Sweep {
  /** @type {Map<number, Frame>} */
  frames = new Map();
  /** @type {Set<number>} The stops that have been asked for since the view last changed. */
  asked = new Set();
  /** @type {Map<string, Map<string, string[]>>} For each piece, its latest tracks by their digests. */
  tracks = new Map();
  /** The view that it is being fetched for, as JSON. */
  view = "";
  requests = 0;
}

export class Sweeps {
  /** @type {Map<string, Sweep>} */
  #sweeps = new Map();
  /** The key of the slider that the user is at. */
  #near = "";
  /** Recent refusals. The count outlasts an edit, as a full server does. */
  #refusals = 0;
  /** @type {Set<Promise<void>>} */
  underWay = new Set();

  /** @param {import("./session.js").Session} session @param {() => void} onFrames */
  constructor(session, onFrames) {
    this.session = session;
    this.onFrames = onFrames;
  }

  /** The frame at a stop, or else the nearest that has arrived. @param {string} key @param {number} stop */
  frameAt(key, stop) {
    if (key !== this.#near) this.approach(key);
    const frames = this.#sweeps.get(key)?.frames;
    for (let gap = 0; frames && gap <= MOST_GAP; gap++) {
      const frame = frames.get(stop - gap) ?? frames.get(stop + gap);
      if (frame) return frame;
    }
  }

  /** An edit outdates the frames of every slider but its own. @param {string} key */
  edited(key) {
    if (key !== this.#near) this.#near = "";
    for (const [slider, sweep] of this.#sweeps) {
      if (slider !== key) Object.assign(sweep, { frames: new Map(), view: "" });
    }
  }

  /** @param {string} key */
  approach(key) {
    this.#near = key;
    this.fetchMissing();
  }

  /** A slider that the user is not at is fetched only between edits, and mostly only coarsely. */
  fetchMissing() {
    for (const slider of /** @type {HTMLInputElement[]} */ (all("[data-slider]"))) {
      const { slider: key = "", sweeping } = slider.dataset;
      const near = key === this.#near && sweeping !== "never";
      const idle = !this.session.edits.length && this.underWay.size < AT_ONCE;
      const sweep = this.#sweeps.get(key) ?? new Sweep();
      this.#sweeps.set(key, sweep);
      if (!(near || (sweeping === "ahead" && idle)) || sweep.requests >= AT_ONCE) continue;

      // A slider waits for the answer to a pending edit, unless Dash has yet to arrive.
      const edits = this.session.edits.filter((edit) => edit.key !== key);
      if (edits.length && this.session.answered) continue;
      const { table, settings: { [key]: _, ...settings }, page, edits: pending } = this.session
        .describe(edits);
      const view = { page, settings, edits: pending };
      const name = JSON.stringify([view, table && this.session.table?.id]);
      if (name !== sweep.view) Object.assign(sweep, { view: name, asked: new Set() });
      const stops = nextPiece(slider, sweep.asked, near || slider.matches(LIKELY), Boolean(table));
      if (!stops.length) continue;
      const fetching = this.#fetch(sweep, { ...view, table, slider: key, stops }).finally(() => {
        this.underWay.delete(fetching);
        this.fetchMissing();
      });
      this.underWay.add(fetching);
      if (near) queueMicrotask(() => this.fetchMissing());
    }
  }

  /** @param {Sweep} sweep @param {Omit<import("../types.d.ts").SweepRequest, "known">} wanted */
  async #fetch(sweep, wanted) {
    const { view, asked } = sweep;
    const known = sweep.tracks.get(String(wanted.stops)) ?? new Map();
    const body = JSON.stringify({ ...wanted, known: [...known.keys()] });
    // The browser keeps what it GETs for the next visit. A table must never be in an address.
    const query = wanted.table ? "" : `?v=${start.version}&of=${encodeURIComponent(body)}`;
    const short = query && query.length < 3000;
    const ask = async () => {
      const headers = { Urgent: String(wanted.slider === this.#near) };
      if (sweep.view !== view) return "";
      return await request(`${start.root}_sweep${short ? query : ""}`, {
        body: short ? undefined : body,
        headers,
      });
    };
    for (const stop of wanted.stops) asked.add(stop);
    sweep.requests += 1;
    try {
      let text = "";
      while (!text && sweep.view === view) {
        const spread = 1 + Math.random(), since = performance.now();
        const pause = () =>
          PAUSES_MS[this.#refusals] * (wanted.slider === this.#near ? 1 : PATIENCE);
        while (sweep.view === view && performance.now() < since + spread * pause()) await sleep(50);
        text = await withRetries("sweep", ask);
        if (text) this.#refusals = Math.floor(this.#refusals / 2);
        else if (sweep.view === view && this.#refusals + 1 in PAUSES_MS) this.#refusals += 1;
      }
      if (sweep.view !== view) return;
      /** @type {import("../types.d.ts").Sweep} */
      const { stops, values, tracks } = JSON.parse(text);
      const contents = tracks.map((track) => track.contents ?? known.get(track.digest));
      sweep.tracks.set(
        String(wanted.stops),
        new Map(tracks.map((track, i) => [track.digest, contents[i]])),
      );
      for (const [n, stop] of stops.entries()) {
        const slots = tracks.map(({ kind, name }, i) => ({
          kind,
          name,
          html: contents[i][n] ?? contents[i][0],
        }));
        sweep.frames.set(stop, { values: values[n], slots });
      }
      for (const stop of wanted.stops.slice(stops.length)) asked.delete(stop);
      this.onFrames();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (wanted.slider === this.#near) {
        notify(`This slider can act only on release. ${error.message}`);
      }
    } finally {
      sweep.requests -= 1;
    }
  }
}

/** @param {HTMLInputElement} slider @param {Set<number>} asked @param {boolean} near @param {boolean} whole */
function nextPiece(slider, asked, near, whole) {
  /** @type {number[][]} */
  const pieces = JSON.parse(String(slider.dataset.pieces));
  const [coarse, ...blocks] = pieces.map((piece) => piece.filter((stop) => !asked.has(stop)));
  if (whole) return [coarse, ...blocks].flat();
  if (coarse.length || !near) return coarse;
  /** @param {number[]} block */
  const distance = (block) =>
    Math.min(1e9, ...block.map((stop) => Math.abs(stop - slider.valueAsNumber)));
  return blocks.sort((one, other) => distance(one) - distance(other))[0] ?? [];
}
