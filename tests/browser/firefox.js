// The main paths of every page, in Firefox. Playwright can drive only its own build of Firefox, and
// Puppeteer the one that people have. Its arguments are Firefox, the server and a table.

import assert from "node:assert/strict";
import puppeteer from "npm:puppeteer-core@26.3.0";

const [executablePath, address, table] = Deno.args;
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
const page = await browser.newPage();
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
page.setDefaultTimeout(60_000);
await page.setViewport({ width: 1366, height: 768 });

const rest = () => page.waitForFunction(() => document.body.dataset.state === "rest");
const link = () => page.evaluate(() => Object.fromEntries(new URLSearchParams(location.search)));
const shown = () =>
  page.$$eval("[data-text], .graph .trace", (all) => all.map((one) => one.innerHTML).join());

/** Do something, and wait for `key` to change in the link. The read-outs or plots must follow. */
async function change(key, act) {
  const [before, old] = [await shown(), (await link())[key]];
  await act();
  await page.waitForFunction(
    (key, old) => (new URLSearchParams(location.search).get(key) ?? "") !== old,
    {},
    key,
    old ?? "",
  );
  await rest();
  assert.notEqual(await shown(), before, key);
}

async function open(path) {
  console.log(`Opening /${path}`);
  await page.goto(address + path);
  await rest();
}

async function assertDrawn() {
  const drawn = await page.$$eval("[data-plot]", (plots) =>
    plots.map((plot) => {
      const { width, height } = plot.querySelector(".main-svg").getBoundingClientRect();
      return Math.min(width, height) > 80 && Boolean(plot.querySelector(".trace, .contour"));
    }));
  assert.ok(drawn.length && drawn.every(Boolean), `Plots drawn: ${drawn}`);
  assert.equal(await page.$eval("#notices", (box) => box.textContent), "");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

/** Where on screen these shares of an element's width and height are. */
async function place(selector, across, down = 0.5) {
  const element = await page.$(selector);
  await element.scrollIntoView();
  const { x, y, width, height } = await element.boundingBox();
  return [x + across * width, y + down * height];
}

async function drag(from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

async function slide(key, from, to) {
  const slider = `[data-slider="${key}"]`;
  await change(key, async () => drag(await place(slider, from), await place(slider, to)));
}

async function type(key, text) {
  await change(key, async () => {
    await page.$eval(`[id="box-${key}"]`, (box) => (box.focus(), box.select()));
    await page.keyboard.type(`${text}\n`);
  });
  assert.equal((await link())[key], text);
}

const choose = (key, value) =>
  change(key, () => page.click(`label:has([name="${key}"][value="${value}"])`));

try {
  await open("");
  await choose("objective", "nce");
  await slide("n", 0.1, 0.6);
  await type("n", "4");
  await change(
    "a1",
    async () => drag(await place('[data-pin="a"]', 0.5), await place("[data-plot]", 0.3, 0.7)),
  );
  await assertDrawn();

  await page.click("[data-dialog=share]");
  await page.waitForFunction(() => document.querySelector("dialog[open] img")?.naturalWidth);
  assert.match(await page.$eval("#share-link", (box) => box.value), /objective=nce&n=4/);
  await page.click("dialog[open] [data-close]");
  await page.click("[data-dialog=export]");
  await page.waitForFunction(() => document.getElementById("export-python").value.includes("n=4"));
  await page.keyboard.press("Escape");
  await change("objective", () => page.click("[name=reset]"));

  await open("compare?panels=mse,nce");
  await slide("step", 0.01, 0.7);
  await type("2.n", "6");
  await assertDrawn();

  await open("train?panels=mse,ce&epochs=20");
  await slide("epoch", 0.99, 0.2);
  await assertDrawn();

  await open("fit?hidden=3");
  await change("added", async () => page.mouse.click(...await place("[data-clickable]", 0.4, 0.1)));
  await change("data", async () => (await page.$("input[type=file]")).uploadFile(table));
  await page.reload();
  await rest();
  assert.equal((await link()).data, "table");
  await assertDrawn();

  await open("lessons");
  await Promise.all([page.waitForNavigation(), page.click("main a[href*='lessons/']")]);
  await rest();
  await page.click("label:has([name=_guess])");
  await rest();
  await page.click("[name=_revealed]");
  await page.waitForSelector("[data-text=answer] p");
  await rest();
  await assertDrawn();

  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
