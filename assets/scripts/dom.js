// Small helpers for the page and the browser's storage.

/** @param {string} selector @returns {HTMLElement[]} */
export const all = (
  selector,
) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/** Any control will do for the type, since only its value is used. @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Handle events on whatever matches `selector`, now or after the page has been updated.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLInputElement, event: WindowEventMap[Type]) => void} handle
 */
export function on(type, selector, handle) {
  addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {HTMLInputElement} */ (element), event);
  }, true);
}

/** Save a file. @param {string} href @param {string} title @param {string} format */
export function save(href, title, format) {
  const download = `${title.replace(/[^\p{L}\p{N}]+/gu, "-")}.${format}`;
  Object.assign(document.createElement("a"), { href, download }).click();
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/**
 * Read an item from storage, after writing it if there is a `value`.
 * @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {string} [value]
 */
export function stored(storage, key, value) {
  try {
    if (value !== undefined) globalThis[storage].setItem(key, value);
    return globalThis[storage].getItem(key);
  } catch {
    // Storage may be full, or refused inside a frame. Nothing then outlasts the page.
    return value ?? null;
  }
}

/** @type {{view: import("../types.d.ts").ViewState, root: string, version: string, plotly: string}} */
export const start = JSON.parse(String(document.body.dataset.start));
