// Requests that say why they failed, and trying again where that can help.

import { sleep } from "./dom.js";
import { report } from "./messages.js";

// A connection that has been silent this long is taken for lost.
const SILENCE_MS = 45_000;

export class RequestError extends Error {
  /** @param {number} status It is 0 if there was no answer. @param {string} message */
  constructor(status, message = `The server refused that request, with status ${status}.`) {
    super(message);
    this.status = status;
  }

  get temporary() {
    return [0, 408, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * The text of the answer, which is empty if the server asks to be asked again. This is not `fetch`,
 * which cannot report the progress of an upload.
 * @param {string} url
 * @param {{body?: string, headers?: Record<string, string>, onProgress?: (share: number) => void}} options
 * @returns {Promise<string>}
 */
export function request(url, { body, headers = {}, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    let watchdog = 0;
    const wait = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => xhr.abort(), SILENCE_MS);
    };
    xhr.onprogress = wait;
    xhr.upload.onprogress = ({ loaded, total }) => (wait(), onProgress?.(loaded / total));
    xhr.onloadend = () => {
      clearTimeout(watchdog);
      if (xhr.status === 200 || xhr.status === 202) {
        return resolve(xhr.status === 200 ? xhr.responseText : "");
      }
      const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
      reject(new RequestError(xhr.status, ours ? xhr.responseText : undefined));
    };
    xhr.open(body ? "POST" : "GET", url);
    if (body) xhr.setRequestHeader("Content-Type", "application/json");
    for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
    xhr.send(body);
    wait();
  });
}

/**
 * Repeat `attempt` for as long as it fails for a reason that may pass, and tell the user so.
 * @template T
 * @param {string} source @param {() => Promise<T>} attempt
 */
export async function withRetries(source, attempt) {
  try {
    for (let failures = 0;; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof RequestError && error.temporary)) throw error;
      }
      report(
        source,
        "The server is busy or out of reach, so this view may be out of date. Trying again…",
      );
      // The pause differs from student to student, so that a class does not retry as one.
      await sleep(Math.min(500 * 1.5 ** failures, 4000) * (1 + Math.random()));
    }
  } finally {
    report(source, "");
  }
}

/** @type {Map<string, Promise<any>>} */
const libraries = new Map();

/** Import a module from the vendor folder, however many tries that takes. @param {string} name */
export function library(name) {
  let failures = 0;
  // A browser remembers that an import failed, so each new try has an address of its own.
  const load = () =>
    import(`../vendor/${name}.js${failures ? `?try=${failures}` : ""}`).catch(() => {
      failures += 1;
      throw new RequestError(0);
    });
  const loading = libraries.get(name) ?? withRetries(name, load);
  libraries.set(name, loading);
  return loading;
}

/** Load scripts side by side, and run them in order. @param {string[]} urls */
export async function loadScripts(urls) {
  for (const href of urls.slice(1)) {
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "preload", as: "script", href }),
    );
  }
  for (const src of urls) {
    const load = () =>
      new Promise((onload, reject) => {
        const onerror = () => reject(new RequestError(0));
        document.head.append(
          Object.assign(document.createElement("script"), { src, onload, onerror }),
        );
      });
    await withRetries(src, load);
  }
}
