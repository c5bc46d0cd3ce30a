// The messages at the top of the page.

import { byId } from "./dom.js";

/** Add notices, which stay until the user dismisses them. @param {string[]} texts */
export function notify(...texts) {
  const box = byId("notices");
  for (const textContent of texts) {
    if (!box.firstChild) {
      const close = {
        className: "button",
        textContent: "OK",
        onclick: () => box.replaceChildren(),
      };
      box.append(Object.assign(document.createElement("button"), close));
    }
    const shown = [...box.querySelectorAll("p")];
    if (shown.some((notice) => notice.textContent === textContent)) continue;
    box.append(Object.assign(document.createElement("p"), { textContent }));
    if (shown.length >= 8) shown[0].remove();
  }
}

/** @type {Map<string, string>} */
const troubles = new Map();

/** Say how the connection is doing, until `source` reports "". @param {string} source @param {string} text */
export function report(source, text) {
  troubles.set(source, text);
  const first = [...troubles.values()].find(Boolean) ?? "";
  if (byId("connection").textContent !== first) byId("connection").textContent = first;
}
