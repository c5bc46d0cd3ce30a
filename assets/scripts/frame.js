// Inside another site's frame, which may block downloads and new tabs without a word.

import { byId, on, start } from "./dom.js";
import { notify } from "./messages.js";

/** @param {import("./session.js").Session} session */
export function listenInFrame(session) {
  if (self === top) return;

  on("click", "[data-save]", () => {
    const { page, query } = session.view;
    byId("own-tab").value = location.origin + start.root + page + (query && `?${query}`);
    byId("if-blocked").hidden = false;
    byId("if-blocked").scrollIntoView({ block: "nearest" });
  });

  // Another site would take over the frame, and offer no way back.
  on("click", "a[href^=http]", (link, event) => {
    event.preventDefault();
    const address = String(link.getAttribute("href"));
    const tab = open(address);
    if (tab) tab.opener = null;
    else notify(`The page around this one blocks new tabs. The link leads to ${address}`);
  });
}
