// Keeps a student's answers in the browser, in the format that docs/lessons.md describes.

import { byId, on, save, stored } from "./dom.js";

const FORMAT = 1;
// The server knows each lesson's answers as a setting, whose key starts like this.
const PREFIX = "_lessons/";
// This stands in where the browser refuses storage, as it may in a frame.
let unstored = "{}";

/** @returns {Record<string, unknown>} */
function read() {
  try {
    const progress = JSON.parse(stored("localStorage", "progress") ?? unstored);
    return progress?.format === FORMAT ? { ...progress.lessons } : {};
  } catch (error) {
    if (error instanceof SyntaxError) return {};
    throw error;
  }
}

/** @param {Record<string, unknown>} lessons */
function write(lessons) {
  unstored = JSON.stringify({ format: FORMAT, lessons });
  stored("localStorage", "progress", unstored);
}

/**
 * A view's settings with the answers as they are stored now, since another tab may have added some.
 * @param {import("../types.d.ts").ViewState} view @returns {Record<string, string>}
 */
export function withProgress({ page, settings }) {
  const answers = Object.entries(read())
    .filter(([name]) => page === "lessons" || page === `lessons/${name}`)
    .map(([name, steps]) => [PREFIX + name, JSON.stringify(steps)]);
  const others = Object.entries(settings).filter(([key]) => !key.startsWith(PREFIX));
  return Object.fromEntries([...others, ...answers]);
}

/** @param {import("../types.d.ts").ViewState} view */
export function keepProgress({ page, settings }) {
  const key = `_${page}`;
  if (key in settings) write({ ...read(), [key.slice(PREFIX.length)]: JSON.parse(settings[key]) });
}

/** @param {(edit: import("./session.js").Edit) => void} edit @param {() => void} refresh */
export function listenToProgress(edit, refresh) {
  on("submit", "[data-answer]", (_, event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    edit({ key: "answer", value: String(form.get("_guess") ?? "") });
  });
  on("click", "[data-hand-in]", () => {
    const name = byId("student").value.trim();
    const heading = `Loss Atlas answers\nName: ${name}\nSaved: ${new Date().toLocaleString()}\n\n`;
    const file = new Blob(["\ufeff", heading, byId("report").textContent ?? ""], {
      type: "text/plain",
    });
    save(URL.createObjectURL(file), `Loss Atlas answers ${name}`.trim(), "txt");
  });
  on("click", "[data-erase]", () => (write({}), refresh()));
  addEventListener("storage", ({ key }) => key === "progress" && refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}
