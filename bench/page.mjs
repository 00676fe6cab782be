// Timing in Chromium, from the offline file.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";

export const APP = pathToFileURL(join(root, "dist/riffle.html")).href;

/**
 * Milliseconds from giving a view's page its settings and files to its drawn result.
 * @param {string} view
 * @param {{ name: string, text: string, isFile: boolean }[]} settings
 * @returns {Promise<number>}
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
  const milliseconds = await page.evaluate((settings) => {
    const files = [
      .../** @type {FileList} */ (/** @type {HTMLInputElement} */ (document.getElementById("files")).files),
    ];
    const values = settings.map(({ name, text, isFile }) => [name, isFile ? files.shift() : text]);
    const started = performance.now();
    Object.assign(document.querySelector("riffle-lab") ?? {}, { values: Object.fromEntries(values) });
    return new Promise((resolve, reject) => {
      addEventListener("riffle-result", () => resolve(performance.now() - started));
      addEventListener("riffle-error", (event) => reject(/** @type {CustomEvent} */ (event).detail));
    });
  }, settings);
  await browser.close();
  return milliseconds;
}
