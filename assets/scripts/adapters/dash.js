// The only script that knows Dash. It runs the server's callback, as a function that can fail.

import { loadScripts, request, withRetries } from "../network.js";

/** @typedef {import("../../types.d.ts").Update} Update */

const globals = /** @type {any} */ (globalThis);

/** @type {{resolve(update: Update): void, reject(error: unknown): void, onProgress?(share: number): void}} */
let waiting;
let calls = 0;

// Dash neither repeats a lost request nor tells the page why one failed, so its requests go
// through ours.
const nativeFetch = globalThis.fetch;
/** @param {RequestInfo | URL} url @param {RequestInit} [options] */
globalThis.fetch = async (url, options) => {
  if (!String(url).includes("/_dash-")) return nativeFetch(url, options);
  const json = { headers: { "Content-Type": "application/json" } };
  if (!options?.body) {
    return new Response(await withRetries("dash", () => request(String(url))), json);
  }
  try {
    return new Response(
      await request(String(url), { body: String(options.body), onProgress: waiting.onProgress }),
      json,
    );
  } catch (error) {
    // The caller may try again at once, so it hears of this only after Dash has finished.
    setTimeout(waiting.reject, 0, error);
    return new Response(null, { status: 204 });
  }
};

export async function load() {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("dash-scripts"));
  await loadScripts(
    [...content.querySelectorAll("[src]")].map((script) => String(script.getAttribute("src"))),
  );
  await new Promise((ready) => {
    // Dash calls this once when it has started, and then with each update.
    /** @param {Update | undefined} update */
    const updated = (update) => void (update ? waiting.resolve(update) : ready(null));
    globals.dash_clientside = Object.assign(globals.dash_clientside ?? {}, { atlas: { updated } });
    new globals.DashRenderer();
  });
}

/**
 * Only one call may be under way at a time.
 * @param {import("../../types.d.ts").UpdateRequest} message @param {(share: number) => void} [onProgress]
 * @returns {Promise<Update>}
 */
export function callback(message, onProgress) {
  return new Promise((resolve, reject) => {
    waiting = { resolve, reject, onProgress };
    // Dash ignores a value that is equal to the one before, so each is numbered.
    globals.dash_clientside.set_props("request", { data: { ...message, call: ++calls } });
  });
}
