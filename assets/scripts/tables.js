// Holds the user's table, which the server never keeps. Each entry in the tab's history has its own.

import { start, stored } from "./dom.js";
import { library } from "./network.js";

/** @typedef {{id: string, content: string}} Table Its content is in base 64. */

const DAY_MS = 24 * 3600 * 1000;
/** @type {() => Promise<Record<"get" | "set" | "keys" | "delMany", (...args: unknown[]) => Promise<any>>>} */
const database = () => library("idb-keyval");
// A browser may refuse its database, in a frame or a private window. A table then lasts one page.
const refused = () => undefined;

/** @returns {Promise<Table | undefined>} */
export async function currentTable() {
  if (stored("localStorage", "has-tables")) await forgetOldTables().catch(refused);
  const id = history.state?.table ?? stored("sessionStorage", "table");
  const content = id && await database().then(({ get }) => get(id)).catch(refused);
  return content ? { id, content } : undefined;
}

/** @param {string} content @returns {Promise<Table>} */
export async function keepTable(content) {
  const id = String(Date.now());
  await database().then(({ set }) => set(id, content)).catch(refused);
  stored("sessionStorage", "table", id);
  stored("localStorage", "has-tables", "yes");
  return { id, content };
}

/**
 * This page's settings for a table that stay out of the link, after saving those in `settings`.
 * @param {Table} table @param {Record<string, string>} [settings]
 * @returns {Record<string, string>}
 */
export function choicesFor(table, settings) {
  const own = settings &&
    Object.fromEntries(Object.entries(settings).filter(([key]) => key.startsWith("_")));
  return JSON.parse(
    stored(
      "sessionStorage",
      `choices ${table.id} ${start.view.page}`,
      own && JSON.stringify(own),
    ) ?? "{}",
  );
}

async function forgetOldTables() {
  const { keys, delMany } = await database();
  /** @type {string[]} */
  const ids = await keys();
  await delMany(ids.filter((id) => Number(id) < Date.now() - DAY_MS));
}
