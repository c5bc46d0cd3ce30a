// Holds the view's state, sends edits to the server one request at a time, and takes in its updates.

import * as dash from "./adapters/dash.js";
import * as plotly from "./adapters/plotly.js";
import { start } from "./dom.js";
import { notify, report } from "./messages.js";
import { RequestError, withRetries } from "./network.js";
import { keepProgress, withProgress } from "./progress.js";
import { choicesFor, currentTable, keepTable } from "./tables.js";

/**
 * An edit on its way. A later one with the same `source` replaces it. It is `shown` if the page
 * already looks as it will. An upload has a `file`, in base 64.
 * @typedef {import("../types.d.ts").Edit & {source?: string, shown?: boolean, file?: string}} Edit
 */

const MOST_EDITS = 50;

export class Session {
  view = start.view;
  /** The page as the server last sent it. */
  html = "";
  /** @type {Edit[]} The edits that the server has yet to confirm. */
  edits = [];
  /** @type {import("./tables.js").Table | undefined} */
  table;
  answered = false;
  #underWay = 0;
  #wake = () => {};

  /** @param {() => void} onUpdate */
  constructor(onUpdate) {
    this.onUpdate = onUpdate;
  }

  /** @param {Edit} edit */
  edit(edit) {
    const replaces = edit.source && edit.source === this.edits.at(-1)?.source;
    if (replaces && this.edits.length > this.#underWay) this.edits.pop();
    this.edits.push(edit);
    this.#wake();
  }

  /** Ask for the view again, as the answers to a lesson may have changed. */
  refresh() {
    if (this.view.page.startsWith("lessons")) this.#wake();
  }

  /** This view with some edits, as a request names it. @param {Edit[]} edits */
  describe(edits) {
    const { data, ...others } = this.view.settings;
    const file = edits[0]?.file;
    const switching = edits.some(({ key, value }) => key === "data" && value === "table");
    const table = data === "table" || switching ? this.table : undefined;
    const choices = switching && table ? choicesFor(table) : {};
    return {
      page: this.view.page,
      settings: file === undefined ? { ...choices, ...withProgress(this.view) } : others,
      edits: edits.map(({ key, value, place }) => ({ key, value, place })),
      table: file ?? table?.content,
    };
  }

  /** @param {Promise<unknown>} dashStarted */
  async run(dashStarted) {
    notify(...this.view.notices);
    this.table = await currentTable();
    if (this.view.lacks_table && this.table) this.edits.unshift({ key: "data", value: "table" });
    else if (this.view.lacks_table) {
      notify("A link never carries a table. Upload it again to see this view of it.");
    }
    this.onUpdate();
    await dashStarted;
    for (;;) {
      // An upload travels alone, so that it can be refused without the edits around it.
      const upload = this.edits.findIndex((edit) => edit.file !== undefined);
      this.#underWay = Math.min(upload < 0 ? this.edits.length : upload || 1, MOST_EDITS);
      await this.#send(this.edits.slice(0, this.#underWay));
      this.edits.splice(0, this.#underWay);
      this.#underWay = 0;
      this.answered = true;
      this.onUpdate();
      if (!this.edits.length) await new Promise((wake) => (this.#wake = () => wake(null)));
    }
  }

  /** @param {Edit[]} edits */
  async #send(edits) {
    const file = edits[0]?.file;
    const with_svg = !plotly.isLoaded() &&
      (edits.length > 0 || !document.querySelector("main > *") ||
        Boolean(document.querySelector(".veil")));
    const message = { ...this.describe(edits), known: plotly.knownDigests(), with_svg };
    const slow = setTimeout(report, 6000, "slow", "The server is slow to answer. Still waiting…");
    /** @param {number} share */
    const onProgress = (share) => {
      if (Number(message.table?.length) < 200_000) return;
      report("table", share < 1 ? `Sending your table: ${Math.floor(100 * share)}%` : "");
    };
    try {
      report("table", "");
      const update = await withRetries(
        "edit",
        () => dash.callback(message, message.table ? onProgress : undefined),
      );
      notify(...update.view.notices);
      if (file !== undefined && update.view.settings.data !== "table") return;
      if (file) this.table = await keepTable(file);
      this.view = update.view;
      if (edits.length) keepProgress(update.view);
      this.html = update.html;
      plotly.receive(update.figures);
      if (this.table && this.view.settings.data === "table") {
        choicesFor(this.table, this.view.settings);
      }
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      notify(
        error.status >= 500 ? "That could not be drawn, so it has been undone." : error.message,
      );
    } finally {
      clearTimeout(slow);
      for (const source of ["slow", "table"]) report(source, "");
    }
  }
}
