import assert from "node:assert/strict";
import { test } from "node:test";
import { run, views } from "../../dist/riffle.mjs";
import { assertAccessible, newPage, outcome, saved, site } from "./harness.mjs";

const QUICK = "v=1&designs=8x5&sets=4";
const field = (page, name) => page.locator(`input[name=${name}]:not([type=range])`);
const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

test("every page opens computed, fits a phone and passes axe", async (t) => {
  const page = await newPage(t, { viewport: { width: 360, height: 2400 } });
  await page.goto(`${site}#/download`);
  await assertAccessible(page);
  for (const view of [{ name: "" }, ...views]) {
    await outcome(page, async () => {
      await page.goto(`${site}#/${view.name}`);
      const needsFiles = view.parameters?.some(({ required }) => required);
      if (needsFiles) await page.locator(`[view="${view.name}"]`).getByText("Try a simulated example").click();
    });
    assert.equal(await page.evaluate(() => riffle.at(-1).message), undefined, view.name);
    assert.ok(await page.locator(".summary").textContent(), view.name);
    assert.equal(await overflows(page), false, view.name);
    if (view.name) {
      assert.ok((await page.locator("article.prose").textContent()).length > 200, `${view.name} has prose`);
      const { x, width } = await page.locator(".views [aria-current]").boundingBox();
      assert.ok(x >= 0 && x + width <= 360, `${view.name} is in sight in its menu`);
    }
    await assertAccessible(page);
  }
});

test("a link gives the numbers of run(), and a change gives a link with every parameter", async (t) => {
  const page = await newPage(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await outcome(page, () => page.goto(`${site}#/exclusion?v=1&designs=1x20+4x5,4x10h&sets=4&seed=3`));
  await outcome(page, () => page.locator("input[type=range][name=fst]").fill("0.1"));
  const expected = await run("exclusion", { designs: ["1x20+4x5", "4x10h"], sets: 4, seed: 3, fst: 0.1 });
  assert.deepEqual(await page.evaluate(() => riffle.at(-1).tables.size), expected.tables.size);

  await page.getByRole("button", { name: "Copy link" }).click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, page.url());
  assert.deepEqual([...new URLSearchParams(link.split("?")[1]).keys()], ["v", ...Object.keys(expected.parameters)]);
  const other = await newPage(t);
  assert.equal(await outcome(other, () => other.goto(link)), expected.summary);
});

test("a bad value is refused beside its field, and the last result stays", async (t) => {
  const page = await newPage(t);
  const good = await outcome(page, () => page.goto(`${site}#/exclusion?${QUICK}`));
  await outcome(page, () => field(page, "fst").fill("7"));
  assert.match(await page.locator("#fst-error").textContent(), /fst must be a number from 0 to 0.5/);
  assert.equal(await page.locator(".summary").textContent(), good);
  assert.ok(await page.locator("canvas").first().isVisible());
  assert.equal(await outcome(page, () => field(page, "fst").fill("0.03")), good);
  assert.equal(await page.locator(".error").count(), 0);
});

test("a link cannot make the page fetch a file, and one from a later release is not guessed at", async (t) => {
  const page = await newPage(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  assert.match(await outcome(page, () => page.goto(`${site}#/inspect?v=1&file=riffle.js`)), /must be a File/);
  assert.ok(!requests.some((url) => url.endsWith("riffle.js")));
  await page.goto(`${site}#/exclusion?v=2`);
  await page.getByText("needs a newer Riffle").waitFor();
});

test("figures give values by keyboard and save as PNG and SVG, and tables as CSV", async (t) => {
  const page = await newPage(t);
  await outcome(page, () => page.goto(`${site}#/exclusion?${QUICK}`));
  const expected = await run("exclusion", { designs: ["8x5"], sets: 4 });
  await page.locator("canvas").first().press("ArrowRight");
  assert.match(await page.locator(".tip").textContent(), /8 × 5.*\d%/s);

  const save = (name) => saved(page, () => page.getByRole("button", { name }).first().click());
  assert.equal((await save(/Save as PNG/)).bytes.toString("latin1", 1, 4), "PNG");
  assert.equal((await save(/Save as SVG/)).bytes.toString(), expected.figures.size);
  await page.locator("riffle-table summary").first().click();
  assert.equal((await save(/Save as CSV/)).bytes.toString(), `\ufeff${expected.csv("size")}`);
});
