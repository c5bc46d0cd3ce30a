// Reads an item from the browser's storage, after writing it if there is a `value`.
// Storage may be full, or refused inside a frame; then nothing outlasts the page.
function stored(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(key, value);
    return window[storage].getItem(key);
  } catch {
    return value;
  }
}

// Explore points to the first lesson on the first visit only.
if (!stored("localStorage", "visited")) document.body.classList.add("first-visit");
stored("localStorage", "visited", "yes");
