// Fills in the Share dialog's links, and saves the Export dialog's files.

import * as plotly from "./adapters/plotly.js";
import { all, byId, on, save, start } from "./dom.js";
import { request, RequestError } from "./network.js";

/** @param {import("./session.js").Session} session @param {() => Promise<void>} atRest */
export function listenToDialogs(session, atRest) {
  /** The room gets the view, but not the lecturer's projector mode. @param {string[]} extra */
  function link(...extra) {
    const hidden = all("#share input:checked").map((tick) => tick.getAttribute("value"));
    const kept = session.view.query.split("&").filter((pair) =>
      !/^(hide|embed|projector|back)=/.test(pair)
    );
    const query = [...kept, hidden.length && `hide=${hidden}`, ...extra].filter(Boolean).join("&");
    return location.origin + start.root + session.view.page + (query && `?${query}`);
  }

  /** @param {string} kind @param {(answer: {text: string}) => unknown} use */
  async function exported(kind, use) {
    const sliders = all("#export-page :checked").map((tick) => tick.getAttribute("value"));
    const body = JSON.stringify({
      ...session.describe([]),
      kind,
      plot: byId("export-plot").value,
      sliders,
    });
    byId("export-trouble").textContent = "";
    try {
      await use(JSON.parse(await request(`${start.root}_export`, { body })));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      byId("export-trouble").textContent = error.status === 400
        ? error.message
        : "That could not be exported. Try again in a moment.";
    }
  }

  /** @type {Record<string, () => void>} */
  const refresh = {
    share() {
      byId("share-local").hidden = !/^(localhost|127\.|0\.0\.0\.0|\[::1\])/.test(location.hostname);
      byId("share-link").value = link();
      const warnings = all("[data-longer-than]");
      for (const each of warnings) each.hidden = link().length <= Number(each.dataset.longerThan);
      const code = byId("share-code");
      code.hidden = warnings.some((warning) => !warning.hidden);
      if (!code.hidden) code.src = `${start.root}_qr?text=${encodeURIComponent(link())}`;
      const source = link(
        byId("share-plot").value ? `plot=${byId("share-plot").value}` : "embed=on",
      ).replaceAll("&", "&amp;");
      byId("share-frame").value =
        `<iframe src="${source}" title="Loss Atlas" width="100%" height="720" style="border: 0"></iframe>`;
    },
    export() {
      const hasObjective = all("#export-plot :checked[data-objective]").length > 0;
      for (const part of all("#export-objective")) part.hidden = !hasObjective;
      for (const hint of all("#export-no-objective")) hint.hidden = hasObjective;
      const chosen = byId("export-plot").value;
      for (const kind of hasObjective ? ["python", "pytorch"] : ["python"]) {
        const box = byId(`export-${kind}`);
        box.value = "";
        exported(kind, ({ text }) => {
          // An answer may arrive after another figure has been chosen.
          if (byId("export-plot").value === chosen) box.value = text;
        });
      }
    },
  };

  let suggesting = Promise.resolve();
  /** @param {{text: string}} suggested */
  function tickSliders({ text }) {
    for (const tick of /** @type {HTMLInputElement[]} */ (all("#export-page input"))) {
      tick.checked = text.split(" ").includes(tick.value);
    }
  }

  on("click", "[data-dialog]", async ({ dataset: { dialog = "" } }) => {
    await atRest(); // What is shared must include any edit that is still on its way.
    refresh[dialog]();
    if (dialog === "export") suggesting = exported("sliders", tickSliders);
    /** @type {HTMLDialogElement} */ (document.getElementById(dialog)).showModal();
  });
  on("change", "#share, #export-plot", (part) => refresh[String(part.closest("dialog")?.id)]());
  on("click", "[data-close]", (button) => button.closest("dialog")?.close());

  on("click", "[data-save]", async (button) => {
    const format = String(button.dataset.save);
    const plot = byId(`plot-${byId("export-plot").value}`);
    const title = format === "html"
      ? document.title
      : String(all("#export-plot :checked")[0].textContent);
    /** @param {string} href */
    const saveAs = (href) => save(href, title, format);
    if (format === "html") {
      button.disabled = true;
      await suggesting;
      await exported(
        "page",
        ({ text }) => saveAs(URL.createObjectURL(new Blob([text], { type: "text/html" }))),
      );
      button.disabled = false;
      return;
    }
    if (format !== "csv") {
      return exported(
        "figure",
        async (figure) => saveAs(await plotly.toImage(figure, plot, format)),
      );
    }
    // Without the mark at the start, Excel misreads β and y₁.
    exported(
      "csv",
      ({ text }) => saveAs(URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }))),
    );
  });

  on("click", "[data-copy]", (button) => {
    // The newer clipboard interface is refused over plain HTTP, as on a classroom network.
    byId(String(button.dataset.copy)).select();
    button.classList.toggle("copied", document.execCommand("copy"));
    button.focus();
    setTimeout(() => button.classList.remove("copied"), 1500);
  });
}
