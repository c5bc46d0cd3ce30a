// Keeps, for each slider, the server's pictures of all its stops.

const sweeps = {
  held: {},
  version: new URL(document.currentScript.src).search,

  // `mover` is the slider just released. Its own sweep stays usable while the next is fetched.
  fetchAhead(mover) {
    const { view, edits } = session;
    const settings = Object.assign({}, view.values, ...edits.map((edit) => edit.preview));
    for (const slider of view.swept.filter((key) => key in view.sliders)) {
      const { [slider]: _, ...values } = settings;
      const wanted = JSON.stringify([values, view.table_digest]);
      const sweep = (this.held[slider] ??= { tracks: {} });
      if (sweep.wanted === wanted) continue;
      sweep.controller?.abort();
      sweep.wake?.();
      const request = { page: view.page, slider, values, table: upload.needed(view, []) };
      Object.assign(sweep, { wanted, request, usable: sweep.usable && slider === mover });
    }
    this.proceed();
  },

  // Two at a time, to spare the server, and at once for the slider that the hand is `near`.
  proceed(near) {
    const live = Object.keys(session.view?.sliders ?? {});
    for (const slider of Object.keys(this.held)) {
      const sweep = this.held[slider];
      const busy = Object.values(this.held).filter((other) => other.controller).length;
      if (near) sweep.urgent = slider === near && Boolean(sweep.request);
      if (slider === near) sweep.wake?.();
      if (!live.includes(slider) || !sweep.request || sweep.controller) continue;
      if (busy < 2 || slider === near) this.fetch(sweep);
    }
  },

  async fetch(sweep) {
    const { signal } = (sweep.controller = new AbortController());
    const known = new Map(Object.values(sweep.tracks).map((track) => [track.stamp, track.frames]));
    const body = JSON.stringify({ ...sweep.request, known: [...known.keys()] });
    // The browser keeps what it GETs for the next visit. A table must never be in an address.
    const get = !sweep.request.table && `${this.version}&of=${encodeURIComponent(body)}`;
    const [query, how] = get && get.length < 3000 ? [get, {}] : ["", { method: "POST", body }];
    const ask = () =>
      fetch(`${session.root}_sweep${query}`, { ...how, signal, headers: { Urgent: Boolean(sweep.urgent) } });
    try {
      let response = await ask();
      for (let pause = 20; response.status === 202; pause = Math.min(2 * pause, 4000)) {
        const wait = Math.min(pause, sweep.urgent ? 250 : Infinity) * (1 + Math.random());
        await new Promise((resume) => setTimeout((sweep.wake = resume), wait));
        response = await ask();
      }
      const { tracks, carried, stale } = await response.json();
      for (const track of Object.values(tracks)) track.frames ??= known.get(track.stamp);
      Object.assign(sweep, { tracks, carried, stale, usable: true, request: null, urgent: false });
      display.refresh();
    } catch {
      // Ask again with the next view. Until then the slider acts on release.
      if (!signal.aborted) Object.assign(sweep, { wanted: null, request: null, usable: false });
    }
    sweep.controller = null;
    this.proceed();
  },

  // What each slot shows, and which settings change, with `slider` at its stop number `index`.
  frame(slider, index) {
    const sweep = this.held[slider];
    if (!sweep?.usable) return null;
    const slots = Object.entries(sweep.tracks).map(([slot, track]) => [slot, track.frames[index]]);
    return { slots: Object.fromEntries(slots), values: sweep.carried[index], stale: sweep.stale };
  },
};

for (const approach of ["pointerover", "focusin"]) {
  addEventListener(approach, ({ target }) => {
    const control = target.closest?.(".slider, .player");
    if (control) sweeps.proceed(control.querySelector("[data-slider]").dataset.slider);
  });
}
