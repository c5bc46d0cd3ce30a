// Turns presses and typing into edits.

addEventListener("click", (event) => {
  const button = event.target.closest("button[data-key]");
  if (!button) return;
  const flipped = button.ariaChecked === "true" ? "off" : "on";
  session.edit(button.dataset.key, button.role === "switch" ? flipped : button.dataset.value);
});

addEventListener("change", (event) => {
  const box = event.target.closest("[data-box]");
  if (box) session.edit(box.dataset.box, event.target.value);
  if (event.target.dataset.select) session.edit(event.target.dataset.select, event.target.value);
});

// The arrow keys step a slider from its box, as they would in a number box.
addEventListener("keydown", (event) => {
  const key = event.target.closest("[data-box]")?.dataset.box;
  const slider = session.view?.sliders[key];
  const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!slider || !direction) return;
  event.preventDefault();
  const index = nearestStop(slider, display.thumbs[key]) + direction;
  if (index in slider.stops) session.edit(key, slider.stops[index]);
});

// A new panel may land below the fold.
addEventListener("click", (event) => {
  const show = () => all(".panel").at(-1).scrollIntoView({ block: "nearest" });
  if (event.target.closest('[data-key="add"]')) addEventListener("atlas:view", show, { once: true });
});

// A press may take its own button off the page. Focus then goes to the last one of its kind.
addEventListener("click", ({ target }) => {
  const { key, value } = target.dataset ?? {};
  const rescue = () => {
    if (target.isConnected || document.activeElement !== document.body) return;
    const kin = all(`[data-key="${key}"]`);
    const heir = kin.find((button) => button.dataset.value === value) ?? kin.at(-1);
    (heir ?? document.querySelector("main summary"))?.focus({ preventScroll: true });
  };
  if (key) addEventListener("atlas:view", rescue, { once: true });
});

// The browser counts a control as in view even when the sticky dock covers it.
addEventListener("keyup", ({ key, target }) => {
  const dock = document.querySelector(".dock");
  if (key !== "Tab" || !dock?.checkVisibility() || target.closest(".dock, dialog")) return;
  if (getComputedStyle(dock).position !== "sticky") return;
  const own = target.getBoundingClientRect();
  const cover = dock.getBoundingClientRect();
  if (own.bottom > cover.top && own.top < cover.bottom) scrollBy(0, own.bottom - cover.top + 8);
});
