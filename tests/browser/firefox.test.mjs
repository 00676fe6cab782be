// The main flows in a stock Firefox, through WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import { example, run } from "../../dist/riffle.mjs";
import { launchFirefox } from "../../scripts/browser.mjs";
import { offline, outcome, site } from "./harness.mjs";

const firefox = await launchFirefox();
const skip = !firefox && "Firefox is not installed";

test("in Firefox", { skip }, async (t) => {
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  await page.addInitScript(() => {
    window.riffle = [];
    for (const type of ["riffle-result", "riffle-error"]) addEventListener(type, (event) => riffle.push(event.detail));
  });

  await t.test("the offline file draws, follows a slider and gives Node's numbers", async () => {
    await outcome(page, () => page.goto(`${offline}#/exclusion?v=1&sets=4`));
    await outcome(page, () => page.locator("input[type=range][name=fst]").fill("0.1"));
    assert.equal(
      await page.evaluate(() => riffle.at(-1).csv("size")),
      (await run("exclusion", { sets: 4, fst: 0.1 })).csv("size"),
    );
    assert.ok((await page.locator("canvas").first().boundingBox()).height > 200);
  });

  await t.test("the site assigns the example's fish", async () => {
    await page.goto(`${site}#/assign`);
    const summary = await outcome(page, () => page.getByText("Try a simulated example").click());
    assert.equal(summary, (await run("assign", await example("assign"))).summary);
  });

  await t.test("an article's embeds draw", async () => {
    assert.match(await outcome(page, () => page.goto(`${site}tutorial.html`)), /copies|excludes/);
  });
});
