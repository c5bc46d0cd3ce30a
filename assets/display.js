// Puts on screen the server's view, overlaid with the frames that have run ahead of it.

const all = (selector) => [...document.querySelectorAll(selector)];

const display = {
  view: null, // The latest view that Plotly has finished drawing.
  ahead: {}, // Slot contents newer than that view.
  thumbs: {},
  awaited: {},
  contents: new WeakMap(),

  // Waits for the figures, so that words and pictures change together and no layer leaves a gap.
  adopt(view) {
    for (const name of view.drawn) this.awaited[name] = view.number;
    const drawn = (plot) => {
      const stamp = plot.querySelector(".js-plotly-plot")?._fullLayout?.datarevision;
      return stamp >= this.awaited[plot.dataset.plot];
    };
    const check = () => {
      if (view !== session.view) return;
      const mounted = view.drawn.every((name) => document.querySelector(`[data-plot="${name}"]`));
      const ready =
        mounted &&
        document.querySelector("main") &&
        all("[data-plot]").every(drawn) &&
        all("[data-slider]").every((slider) => slider.querySelector("[role=slider]"));
      if (!ready) return requestAnimationFrame(check);
      this.view = view;
      if (!session.edits.some((edit) => edit.key in view.sliders)) {
        this.ahead = {};
        for (const plot of all(".stale")) plot.classList.remove("stale");
      }
      document.getElementById("first-sight")?.remove();
      all("[data-plot]").forEach(this.describe);
      document.body.classList.toggle("no-plots", !all("[data-plot]").length);
      this.announce(view.notices);
      this.refresh();
      dispatchEvent(new Event("atlas:view"));
    };
    requestAnimationFrame(check);
  },

  describe(plot) {
    const { title, summary } = plot.querySelector(".js-plotly-plot")._fullLayout.meta;
    plot.ariaLabel = title;
    // Writing the same words again would cost a screen reader its place in them.
    const words = plot.querySelector(".summary");
    if (words.textContent !== summary) words.textContent = summary;
  },

  refresh() {
    if (!this.view) return;
    const { view, edits } = session;
    const reading = hand.reading();
    const values = Object.assign(
      { ...view.values },
      ...edits.map((edit) => edit.preview ?? { [edit.key]: edit.value }),
      reading && (reading.frame?.values ?? { [reading.key]: reading.value }),
    );
    Object.assign(this.ahead, reading?.frame?.slots);
    for (const slot of all("[data-slot]")) {
      this.fill(slot, this.ahead[slot.dataset.slot] ?? this.view.texts[slot.dataset.slot] ?? "");
    }
    this.showValues(values, !player.key && reading?.key);
    for (const name of reading?.frame?.stale ?? []) {
      document.querySelector(`[data-plot="${name}"]`).classList.add("stale");
    }

    const behind = edits.some((edit) => !edit.preview) || Boolean(reading && !reading.frame);
    this.showModes(values);
    document.body.classList.toggle("behind", behind);
    document.body.dataset.state = reading || edits.length || view !== this.view ? "moving" : "rest";
  },

  showModes(values) {
    for (const mode of ["projector", "embed"]) document.body.classList.toggle(mode, values[mode] === "on");
  },

  fill(slot, html) {
    if ((this.contents.get(slot) ?? "") === html) return;
    const [, depth] = slot.dataset.slot.split("/");
    if (depth) {
      if (html) this.place(slot);
      slot.closest(".plot").classList.toggle(`${depth}-moving`, html !== "");
      if (depth === "ground") slot.closest(".plot").classList.toggle("ticks-moving", html.includes("y-ticks"));
    }
    this.contents.set(slot, html);
    slot.innerHTML = html;
  },

  // Lays a layer over Plotly's axes, at whatever size and zoom they have.
  place(layer) {
    const { xaxis: x, yaxis: y, meta } = layer.parentElement.querySelector(".js-plotly-plot")._fullLayout;
    if (!meta.x) return;
    const [left, right] = meta.x.map(x.l2p);
    const [bottom, top] = meta.y.map(y.l2p);
    layer.style.cssText = `--left: ${left}px; --top: ${top}px;
      --width: ${right - left}px; --height: ${bottom - top}px`;
  },

  showValues(values, held) {
    for (const box of all("[data-box]:not(.wide)")) {
      // The attribute, unlike the property, changes only once React has taken the value in.
      const shown = () => box.querySelector("input")?.getAttribute("value");
      writeValue({ box: box.dataset.box }, values[box.dataset.box], shown);
    }
    for (const track of all("[data-slider]")) {
      const key = track.dataset.slider;
      const slider = session.view.sliders[key];
      if (!slider) continue;
      // Typed text reaches the thumb only once the server has checked it.
      const stop = slider.stops.indexOf(values[key]);
      const position = stop < 0 ? slider.position : Number((slider.low + stop * slider.step).toFixed(10));
      // An unchanged value must not be written over a key step that is still on its way.
      const moved = position !== this.thumbs[key];
      this.thumbs[key] = position;
      const thumb = track.querySelector("[role=slider]");
      if (moved && key !== held) writeValue({ slider: key }, position, () => thumb?.ariaValueNow);
      if (thumb) Object.assign(thumb, { ariaLabel: slider.label, ariaValueText: values[key] });
    }
    for (const list of all("[data-select]:not([data-select=role])")) list.value = values[list.dataset.select];
    for (const button of all(".option")) {
      button.ariaPressed = values[button.dataset.key] === button.dataset.value;
    }
    for (const button of all(".switch[data-key]")) {
      button.ariaChecked = values[button.dataset.key] === "on";
    }
  },

  announce(notices) {
    const lines = notices.map((text) => Object.assign(document.createElement("p"), { textContent: text }));
    const close = Object.assign(document.createElement("button"), {
      className: "button",
      textContent: "OK",
      onclick: () => this.announce([]),
    });
    document.getElementById("notices").replaceChildren(...lines, ...(lines.length ? [close] : []));
  },
};

// Ahead of the first view, or the plots would be drawn at the wrong size and then jump.
display.showModes(Object.fromEntries(new URLSearchParams(location.search)));
