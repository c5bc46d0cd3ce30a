// This runs before anything is painted, so that a dark page does not flash white.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  let chosen = "";
  try {
    chosen = localStorage.getItem("theme") || "";
  } catch {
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
    } catch {
      // The choice then lasts only as long as this page.
    }
  });
}
