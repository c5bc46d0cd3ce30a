// Turns presses, typing and files into edits. Any input or button with a name is a control.

import { all, on } from "./dom.js";
import { notify } from "./messages.js";

// The browser counts the clicks of a mouse. A second tap or key press is part of a double click
// if it comes this soon and this near.
const DOUBLE_CLICK_MS = 600;
const DOUBLE_CLICK_PIXELS = 24;

/** @param {MouseEvent} click @param {MouseEvent} [before] */
function repeats(click, before) {
  if (click.detail > 1) return true;
  if (!before || click.timeStamp - before.timeStamp > DOUBLE_CLICK_MS) return false;
  return Math.hypot(click.clientX - before.clientX, click.clientY - before.clientY) <
    DOUBLE_CLICK_PIXELS;
}

/** @param {(edit: import("./session.js").Edit) => void} edit @param {import("./player.js").Player} player */
export function listenToControls(edit, player) {
  on("change", "input[name], select[name]", ({ name, type, checked, value }) => {
    edit({ key: name, value: type === "checkbox" ? (checked ? "on" : "off") : value });
  });

  // After a press that removes something, another control may have moved under the pointer.
  /** @type {MouseEvent | undefined} */
  let removal;
  on("click", "[data-once], .panel a", (element, event) => {
    const removes = "once" in element.dataset;
    if (repeats(event, removal) || (removes && document.body.classList.contains("behind"))) {
      event.preventDefault();
    } else if (removes) removal = event;
  });
  on("click", "button[name]", (button, { defaultPrevented }) => {
    if (!defaultPrevented) edit({ key: button.name, value: button.value });
  });

  // The arrow keys step a slider from its box, as they would in a number box.
  on("keydown", ".slider input[type=text]", (box, event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    player.step(box.name, event.key === "ArrowUp" ? 1 : -1);
  });

  // Plotly keeps a press from moving the focus, so what was typed would not be sent.
  on("pointerdown", ".plot, [data-slider]", () => all("input[type=text]:focus")[0]?.blur());

  // On a narrow screen the dock lies over the page, and could hide what Tab has reached.
  on("focusin", "main :focus-visible:not(.dock *)", (control) => {
    const [dock] = all(".dock");
    if (!dock || getComputedStyle(dock).position !== "sticky") return;
    const [own, cover] = [control, dock].map((element) => element.getBoundingClientRect());
    if (own.bottom > cover.top && own.top < cover.bottom) scrollBy(0, own.bottom - cover.top + 8);
  });

  on("change", "input[type=file]", (input) => {
    const [file] = input.files ?? [];
    const limit = Number(input.dataset.mostBytes);
    input.value = ""; // The same file can then be chosen again.
    if (!file) return;
    if (file.size > limit) {
      return notify(`That file is larger than the limit of ${limit / 1e6} MB.`);
    }
    const reader = new FileReader();
    reader.onload = () =>
      edit({ key: "upload", value: "", file: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => notify("That file could not be opened.");
    reader.readAsDataURL(file);
  });
}
