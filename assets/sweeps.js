// Keeps, for each slider, the server's pictures of all its stops.

const sweeps = {
  held: {},

  // `mover` is the slider just released. Its own sweep stays usable while the next is fetched.
  fetchAhead(mover) {
    const { view, edits } = session;
    const settings = Object.assign({}, view.values, ...edits.map((edit) => edit.preview));
    for (const slider of Object.keys(view.sliders)) {
      const { [slider]: _, ...values } = settings;
      const wanted = JSON.stringify(values);
      const sweep = (this.held[slider] ??= { tracks: {} });
      if (sweep.wanted === wanted) continue;
      Object.assign(sweep, { wanted, usable: sweep.usable && slider === mover });
      this.fetch(sweep, { page: view.page, slider, values });
    }
  },

  async fetch(sweep, request) {
    sweep.controller?.abort();
    const { signal } = (sweep.controller = new AbortController());
    const known = new Map(Object.values(sweep.tracks).map((track) => [track.stamp, track.frames]));
    try {
      const body = JSON.stringify({ ...request, known: [...known.keys()] });
      const response = await fetch(`${session.root}_sweep`, { method: "POST", body, signal });
      const { tracks, carried, stale } = await response.json();
      for (const track of Object.values(tracks)) track.frames ??= known.get(track.stamp);
      Object.assign(sweep, { tracks, carried, stale, usable: true });
      display.refresh();
    } catch {
      // Ask again with the next view. Until then the slider acts on release.
      if (!signal.aborted) Object.assign(sweep, { wanted: null, usable: false });
    }
  },

  // What each slot shows, and which settings change, with `slider` at its stop number `index`.
  frame(slider, index) {
    const sweep = this.held[slider];
    if (!sweep?.usable) return null;
    const slots = Object.entries(sweep.tracks).map(([slot, track]) => [slot, track.frames[index]]);
    return { slots: Object.fromEntries(slots), values: sweep.carried[index], stale: sweep.stale };
  },
};
