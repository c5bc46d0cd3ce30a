// Connects the controls and the player to the server, and the server's updates to the screen.

import * as dash from "./adapters/dash.js";
import * as plotly from "./adapters/plotly.js";
import { showAddress } from "./address.js";
import { listenToControls } from "./controls.js";
import { listenToDialogs } from "./dialogs.js";
import { all, byId, on, sleep, start, stored } from "./dom.js";
import { listenInFrame } from "./frame.js";
import { loadMorph } from "./morph.js";
import { listenToPins } from "./pins.js";
import { Player } from "./player.js";
import { listenToProgress } from "./progress.js";
import { Session } from "./session.js";
import { Sweeps } from "./sweeps.js";

// After these edits the new part of the page may lie out of sight. It takes the focus if it can.
/** @type {Record<string, string>} */
const SCROLL_TO = { add: ".panel", answer: ".locked", _revealed: ".outcome", part: "h1" };

const session = new Session(show);
const sweeps = new Sweeps(session, () => player.refresh());
const player = new Player(
  (key, stop) => sweeps.frameAt(key, stop),
  (key, value, shown) => edit({ key, value, shown, source: key }),
  () => (showState(), plotly.followSurface()),
);
/** @type {((html: string) => void) | undefined} */
let morph;
let lastKey = "";
/** @type {object | null} The view that the page shows, or null once the user has changed something. */
let shownView = null;
let drawing = 0;

const isBusy = () => Boolean(player.slider || session.edits.length);

/** @param {import("./session.js").Edit} change */
function edit(change) {
  player.release();
  if (change.key === "projector") stored("sessionStorage", "projector", change.value);
  if (change.key === "reset") plotly.purge(true);
  lastKey = change.key;
  shownView = null;
  session.edit(change);
  sweeps.edited(change.key);
  showState();
}

/** Put the latest update on screen, unless the user is already ahead of it. */
async function show() {
  document.body.classList.toggle("has-table", Boolean(session.table));
  if (!isBusy() && session.html && morph && session.view !== shownView) {
    morph(session.html);
    shownView = session.view;
    plotly.purge();
    const { title, page, query } = session.view;
    document.title = title;
    showAddress(start.root + page + (query && `?${query}`), session.table?.id);
    const fresh = lastKey in SCROLL_TO ? all(SCROLL_TO[lastKey]).at(-1) : undefined;
    fresh?.focus({ preventScroll: true });
    fresh?.scrollIntoView({ block: "nearest" });
    lastKey = "";
  }
  sweeps.fetchMissing();
  drawing += 1;
  showState();
  for (const plot of plotly.isLoaded() && session.answered ? all("[data-plot]") : []) {
    // While SVG stands in for a plot there is no hurry, so a drag can begin between two plots.
    if ("svg" in plot.dataset) await sleep(0);
    if (isBusy()) break;
    await plotly.draw(plot, (key, value) => edit({ key, value }));
    if (!isBusy() && session.html) plot.removeAttribute("data-svg");
  }
  drawing -= 1;
  showState();
}

/** The plots fade while they are behind the controls. The state is there for tests and benchmarks. */
function showState() {
  const behind = session.edits.some((edit) => !edit.shown) ||
    Boolean(player.slider && !player.frame);
  const state = isBusy() || drawing
    ? "moving"
    : session.answered && plotly.isLoaded()
    ? "rest"
    : "loading";
  document.body.classList.toggle("behind", behind);
  if (document.body.dataset.state !== state) document.body.dataset.state = state;
}

listenToControls(edit, player);
listenToPins(edit);
listenInFrame(session);
listenToProgress(edit, () => session.refresh());
listenToDialogs(session, async () => {
  player.release();
  while (document.body.dataset.state !== "rest") await sleep(20);
});
for (const approach of /** @type {const} */ (["pointerover", "focusin"])) {
  on(
    approach,
    ".slider, .player",
    (control) =>
      sweeps.approach(String(control.querySelector("[data-slider]")?.getAttribute("data-slider"))),
  );
}
on("click", "[data-reset-camera]", () => (plotly.purge(true), show()));

// Projector belongs to the tab, so Back and Forward do not change it.
addEventListener("pageshow", ({ persisted }) => {
  const [entry] =
    /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const own = byId("page").classList.contains("projector") ? "on" : "off";
  const value = persisted || entry?.type === "back_forward"
    ? stored("sessionStorage", "projector")
    : stored("sessionStorage", "projector", own);
  if (value && value !== own) edit({ key: "projector", value });
});

// Explore offers the two notations on the first visit only, and until one is chosen.
on("click", ".welcome button", () => document.body.classList.remove("first-visit"));
document.body.classList.toggle("first-visit", !stored("localStorage", "visited"));
stored("localStorage", "visited", "yes");

// On a slow line the first frames come before Dash, and Dash before Plotly, which is far larger.
sweeps.fetchMissing();
const firstFrames = Promise.race([Promise.all(sweeps.underWay), sleep(1000)]);
const dashStarted = firstFrames.then(() =>
  Promise.all([loadMorph().then((loaded) => (morph = loaded)), dash.load()])
);
dashStarted.then(plotly.load).then(show);
session.run(dashStarted);
