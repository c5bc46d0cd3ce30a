// This runs before anything is painted, so that a dark page does not flash white. It keeps to the
// syntax of 2015, since it also has to tell an old browser that it is too old.
if (
  // These two came last, in exactly the oldest browsers that the sentence names.
  !self.CSS || !CSS.supports("selector(:has(a))") || !CSS.supports("grid-template-rows", "subgrid")
) {
  const sentence = "This browser is too old for Loss Atlas, which needs " +
    "Safari or iOS 16, Chrome or Edge 117, Firefox 121, or anything newer.";
  document.write(`<p role="alert" style="margin: 2em; font-size: 1.3em">${sentence}</p>`);
  // After this tag, the rest of the page is neither shown nor run.
  document.write('<plaintext style="display: none">');
} else {
  // The modules retry whatever they load, but nothing can retry the modules themselves.
  addEventListener("error", ({ target }) => {
    const message = document.getElementById("connection");
    if (!message || !(target instanceof HTMLScriptElement) || target.type !== "module") return;
    message.textContent = "The controls did not load. Reload, or open this page in its own tab.";
  }, true);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  let chosen = "";
  try {
    chosen = localStorage.getItem("theme") || "";
  } catch (_) {
    // A sandboxed frame has no storage, and follows the system.
  }
  const show = () => {
    root.dataset.theme = chosen || (system.matches ? "dark" : "light");
    const tick = /** @type {HTMLInputElement | null} */ (document.getElementById("theme"));
    if (tick) tick.checked = root.dataset.theme === "dark";
  };
  show();
  system.addEventListener("change", show);
  addEventListener("DOMContentLoaded", show);
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.id !== "theme") return;
    chosen = target.checked ? "dark" : "light";
    show();
    try {
      localStorage.setItem("theme", chosen);
    } catch (_) {
      // The choice then lasts only as long as this page.
    }
  });
}
