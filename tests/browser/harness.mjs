// One Chromium and one server of dist/ for a test file.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/browser.mjs";
import { serve } from "../../scripts/serve.mjs";
import { root } from "../../scripts/shell.mjs";

export const dist = join(root, "dist");
export const offline = pathToFileURL(join(dist, "riffle.html")).href;
export const browser = await launchChromium();
const axeSource = await readFile(join(root, "node_modules/axe-core/axe.min.js"), "utf8");
const server = await serve(dist);
export const site = server.address;

after(async () => {
  await browser.close();
  server.close();
});

/** A page that closes with its test, and fails it on any uncaught error. `riffle` lists its events. */
export async function newPage(t, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack));
  await context.addInitScript(() => {
    window.riffle = [];
    for (const type of ["riffle-result", "riffle-error"]) addEventListener(type, (event) => riffle.push(event.detail));
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/** Does something, waits for the result or refusal that follows, and gives its sentence. */
export async function outcome(page, act) {
  await page.evaluate(() => window.riffle?.splice(0));
  await act();
  await page.waitForFunction(() => riffle.length > 0, null, { timeout: 120_000 });
  return page.evaluate(() => riffle.at(-1).summary ?? riffle.at(-1).message);
}

/** The name and bytes of the file that `act` saves. */
export async function saved(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export function textFile(name, text) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

/**
 * Puts a file in a parameter's box.
 * @param {import("playwright-core").Page} page
 * @param {string} parameter
 * @param {string} text
 */
export function give(page, parameter, text, name = `${parameter}.csv`) {
  return page.locator(`input[type=file][name=${parameter}]`).setInputFiles(textFile(name, text));
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string | RegExp} name
 */
export function click(page, name) {
  return page.getByRole("button", { name }).first().click();
}

/** Asserts that axe finds nothing in the page as it stands, light or dark. */
export async function assertAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axeSource);
  // Only the colours differ in the dark.
  const passes = { dark: { runOnly: ["color-contrast", "link-in-text-block"] }, light: {} };
  for (const [colorScheme, rules] of Object.entries(passes)) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    const { violations } = await page.evaluate(
      (rules) => axe.run({ ...rules, resultTypes: ["violations"], preload: false }),
      rules,
    );
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
    assert.deepEqual(found, [], `${page.url()} in ${colorScheme}`);
  }
}
