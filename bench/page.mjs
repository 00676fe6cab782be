// Timing in Chromium, from the offline file.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";

export const APP = pathToFileURL(join(root, "dist/riffle.html")).href;

/**
 * The peak memory of the process that holds the page and its workers; zero except on Linux.
 * @param {import("playwright-core").Browser} browser
 * @returns {Promise<number>}
 */
async function peakMegabytes(browser) {
  if (process.platform !== "linux") return 0;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const statuses = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"));
  return Math.max(...statuses.map((status) => Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024));
}

/**
 * From giving a view's page its settings and files to its drawn result.
 * @param {string} view
 * @param {import("./case.mjs").Setting[]} settings
 * @returns {Promise<import("./case.mjs").Timing>}
 */
export async function timeInPage(view, settings) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(`${APP}#/${view}`);
  await page.locator('.headline[aria-busy="false"] :is(canvas, .invitation, .summary:not(:empty))').first().waitFor();
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<input type="file" id="files" multiple>'));
  await page.setInputFiles(
    "#files",
    settings.filter(({ isFile }) => isFile).map(({ text }) => text),
  );
  /** @type {import("./case.mjs").Timing} */
  const timing = await page.evaluate((settings) => {
    const files = [
      .../** @type {FileList} */ (/** @type {HTMLInputElement} */ (document.getElementById("files")).files),
    ];
    const values = settings.map(({ name, text, isFile }) => [name, isFile ? files.shift() : text]);
    const started = performance.now();
    Object.assign(document.querySelector("riffle-lab") ?? {}, { values: Object.fromEntries(values) });
    return new Promise((resolve) => {
      /** @param {string} [refusal] */
      const end = (refusal) => resolve({ milliseconds: performance.now() - started, refusal });
      addEventListener("riffle-result", () => end());
      addEventListener("riffle-error", (event) => end(String(/** @type {CustomEvent} */ (event).detail)));
    });
  }, settings);
  const megabytes = await peakMegabytes(browser);
  await browser.close();
  return { ...timing, megabytes };
}
