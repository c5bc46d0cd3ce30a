// The Share and Export dialogs.

const byId = (id) => document.getElementById(id);
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

const sharing = {
  open() {
    const { labels, values } = session.view;
    const keys = new Set(all("[data-control]").map((control) => control.dataset.control));
    const boxes = [...keys].filter((key) => key in labels).map((key) => {
      const checked = values.hide.split(",").includes(key);
      return make("label", {}, make("input", { type: "checkbox", value: key, checked }), labels[key]);
    });
    byId("share-hide").replaceChildren(...boxes);
    byId("share-local").hidden = !/^(localhost|127\.|0\.0\.0\.0|\[::1\])/.test(location.hostname);
    byId("share-table").hidden = values.data !== "table";
    this.update();
  },

  // The room gets the view, but not the lecturer's projector mode.
  link(...extra) {
    const hidden = all("#share-hide :checked").map((box) => box.value);
    const kept = session.view.query.split("&").filter((pair) => !/^(hide|embed|projector)=/.test(pair));
    const query = [...kept, hidden.length && `hide=${hidden}`, ...extra].filter(Boolean).join("&");
    return location.origin + location.pathname + (query && `?${query}`);
  },

  update() {
    byId("share-link").value = this.link();
    byId("share-code").src = `${session.root}_qr?text=${encodeURIComponent(this.link())}`;
    const source = this.link("embed=on").replaceAll("&", "&amp;");
    byId("share-frame").value =
      `<iframe src="${source}" title="Loss Atlas" width="100%" height="720" style="border: 0"></iframe>`;
  },
};

const exporting = {
  open() {
    const options = all("[data-plot]").map((plot) => make("option", { value: plot.dataset.plot }, plot.ariaLabel));
    byId("export-plot").replaceChildren(...options);
    this.update();
  },

  async ask(kind, use) {
    const { page, values } = session.view;
    const request = { page, values, kind, plot: byId("export-plot").value };
    const body = JSON.stringify({ ...request, table: upload.needed(session.view, []) });
    byId("export-trouble").textContent = "";
    try {
      await use(await (await fetch(`${session.root}_export`, { method: "POST", body })).json());
    } catch {
      byId("export-trouble").textContent = "That could not be exported. Try again in a moment.";
    }
  },

  update() {
    byId("export-python").value = "";
    this.ask("python", ({ text }) => (byId("export-python").value = text));
  },

  save(format) {
    const filename = byId("export-plot").selectedOptions[0].text.replace(/[^\p{L}\p{N}]+/gu, "-");
    if (format !== "csv") {
      return this.ask("figure", (figure) => {
        const { width, height, scene } = figure.layout;
        if (scene) scene.camera = surfaces()[0]?._fullLayout.scene.camera ?? scene.camera;
        return Plotly.downloadImage(figure, { format, filename, width, height, scale: format === "png" ? 3 : 1 });
      });
    }
    this.ask("csv", ({ text }) => {
      // Without the mark at the start, Excel misreads β and y₁.
      const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
      make("a", { href, download: `${filename}.csv` }).click();
      URL.revokeObjectURL(href);
    });
  },
};

const dialogs = { share: sharing, export: exporting };

addEventListener("change", ({ target }) => dialogs[target.closest("dialog")?.id]?.update());
addEventListener("click", ({ target }) => {
  const { dialog, copy, save } = target.dataset ?? {};
  if (dialog) {
    player.stop();
    const show = () => (dialogs[dialog].open(), byId(dialog).showModal());
    // What is shared must include the edit that is still on its way.
    session.edits.length ? addEventListener("atlas:view", show, { once: true }) : show();
  }
  if (save) exporting.save(save);
  if (copy) {
    // The newer clipboard interface is refused over plain HTTP, as on a classroom network.
    byId(copy).select();
    target.classList.toggle("copied", document.execCommand("copy"));
    target.focus();
    setTimeout(() => target.classList.remove("copied"), 1500);
  }
});
