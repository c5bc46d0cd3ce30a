// Runs a saved page: the player, on frames that are in the file itself.

import { Player } from "./scripts/player.js";
import { gunzipSync } from "./vendor/gunzip.js";

/**
 * For each slider: the sliders that its frames depend on, and a frame for each combination of their
 * stops. A frame is the sliders' values, and the position of each slot's HTML in `contents`.
 * @type {{
 *   slots: [string, string][],
 *   contents: string[],
 *   sliders: Record<string, {keys: string[], frames: [Record<string, string>, number[]][]}>,
 * }}
 */
const saved = JSON.parse(new TextDecoder().decode(gunzipSync(
  Uint8Array.from(atob(String(document.body.dataset.frames)), (letter) => letter.charCodeAt(0)),
)));

new Player((key) => {
  const { keys, frames } = saved.sliders[key];
  let combination = 0;
  for (const each of keys) {
    const slider = /** @type {HTMLInputElement} */ (document.getElementById(`slider-${each}`));
    combination = combination * (Number(slider.max) + 1) + slider.valueAsNumber;
  }
  const [values, positions] = frames[combination];
  return {
    values,
    slots: saved.slots.map(([kind, name], i) => ({
      kind,
      name,
      html: saved.contents[positions[i]],
    })),
  };
});
