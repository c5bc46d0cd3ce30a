// Keeps the address bar in step with the view.

// Safari throws an error past 100 changes in 30 seconds. These two allow at most 90.
const MOST_AT_ONCE = 40;
const REFILL_MS = 600;

let allowance = MOST_AT_ONCE;
/** @type {{address: string, table?: string} | null} */
let waiting = null;

/** @param {string} address @param {string} [table] The id of the table that goes with it. */
export function showAddress(address, table) {
  waiting = { address, table };
  write();
}

function write() {
  if (!waiting || !allowance) return;
  const { address, table } = waiting;
  waiting = null;
  allowance -= 1;
  if (allowance === MOST_AT_ONCE - 1) setTimeout(refill, REFILL_MS);
  try {
    history.replaceState({ table }, "", address);
  } catch (error) {
    // A sandboxed frame may refuse, and has no address bar anyway.
    if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
  }
}

function refill() {
  allowance += 1;
  if (allowance < MOST_AT_ONCE) setTimeout(refill, REFILL_MS);
  write();
}
