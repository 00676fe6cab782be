// `node bench/responsiveness.mjs`: how the page feels, in Chromium. Each figure is a median.

import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launchChromium } from "../scripts/browser.mjs";
import { serve } from "../scripts/serve.mjs";
import { APP } from "./page.mjs";

const REPEATS = 3;

/** @type {{ views: import("../www/engine/types.ts").View[] }} */
const { views } = await import(new URL("../dist/riffle.mjs", import.meta.url).href);
const words = process.argv.slice(2);
const simulated = views.filter(
  ({ name, parameters }) => !parameters.some(({ required }) => required) && words.every((word) => name.includes(word)),
);
const browser = await launchChromium();
const site = await serve(fileURLToPath(new URL(".", APP)));

/** @param {number[]} values */
const median = (values) => `${values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]?.toFixed(0) ?? "–"} ms`;

/**
 * A new page that has drawn, with the milliseconds from the start of loading to its first figure and its result.
 * @param {string} address
 */
async function open(address) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  // The browser is still busy opening the tab, and closing the last one.
  await page.waitForTimeout(400);
  await page.addInitScript(() => {
    for (const type of ["riffle-draw", "riffle-result"]) addEventListener(type, () => performance.mark(type));
  });
  await page.goto(address);
  await page.waitForFunction(() => performance.getEntriesByName("riffle-result").length > 0, null, { polling: 200 });
  const [drawn = 0, settled = 0] = await page.evaluate(() =>
    ["riffle-draw", "riffle-result"].map((name) => performance.getEntriesByName(name)[0]?.startTime),
  );
  return { page, drawn, settled };
}

/**
 * Moves the first slider a step, and gives the milliseconds to the next figure and to the result.
 * @param {import("playwright-core").Page} page
 * @param {number} step
 * @returns {Promise<number[]>}
 */
function nudge(page, step) {
  return page
    .locator("input[type=range]:visible")
    .first()
    .evaluate((/** @type {HTMLInputElement} */ slider, step) => {
      const started = performance.now();
      // Away from whichever end it is at, and far enough to change a rounded value.
      slider.stepUp(
        Number(slider.value) - Number(slider.min) < Number(slider.max) - Number(slider.value) ? step : -step,
      );
      slider.dispatchEvent(new Event("input"));
      /** @param {string} type */
      const next = (type) =>
        new Promise((resolve) => addEventListener(type, () => resolve(performance.now() - started), { once: true }));
      return Promise.all([next("riffle-draw"), next("riffle-result")]);
    }, step);
}

console.log("| Page | First figure | Figure after a slider move | Settled after it |\n|---|---|---|---|");
for (const { name } of [{ name: "" }, ...simulated]) {
  const [firsts, moves] = [/** @type {number[]} */ ([]), /** @type {number[][]} */ ([])];
  for (let repeat = 0; repeat < 3; repeat++) {
    const { page, drawn } = await open(`${site.address}#/${name}`);
    firsts.push(drawn);
    const hasSlider = repeat === 0 && (await page.locator("input[type=range]:visible").count()) > 0;
    for (let move = 0; hasSlider && move < REPEATS; move++) moves.push(await nudge(page, 2));
    await page.close();
  }
  console.log(
    `| ${name || "home"} | ${median(firsts)} | ${[0, 1].map((index) => median(moves.map((move) => move[index] ?? 0))).join(" | ")} |`,
  );
}

const fromDisk = [];
for (let repeat = 0; repeat < REPEATS; repeat++) {
  const { page, drawn } = await open(APP);
  fromDisk.push(drawn);
  await page.close();
}
console.log(`\nFirst figure of riffle.html from disk: ${median(fromDisk)}`);

const embeds = Array.from(
  { length: 10 },
  (_, index) => `<riffle-lab view="${simulated[index % simulated.length]?.name}"></riffle-lab>`,
);
const watch =
  "<script>stalls = [0]; new PerformanceObserver((list) => stalls.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' })</script>";
const path = join(mkdtempSync(join(tmpdir(), "riffle-bench-")), "ten.html");
writeFileSync(path, `<!doctype html>${watch}<script src="${new URL("riffle.js", APP)}"></script>${embeds.join("")}`);
const { page } = await open(pathToFileURL(path).href);
for (const lab of await page.locator("riffle-lab").all()) {
  await lab.scrollIntoViewIfNeeded();
  await lab.locator("canvas").first().waitFor();
}
await page.waitForFunction(() => performance.getEntriesByName("riffle-result").length >= 10, null, { polling: 200 });
console.log(
  `\nLongest main-thread task with ten embeds: ${await page.evaluate("Math.max(...stalls) || 'under 50'")} ms`,
);
await browser.close();
site.close();
