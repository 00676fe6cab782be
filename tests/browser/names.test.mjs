// Whatever users call their fish, sources, loci, columns and files stays text, wherever it goes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { example } from "../../dist/riffle.mjs";
import { assertAccessible, click, give, newPage, outcome, saved, site, textFile } from "./harness.mjs";

/** @typedef {import("playwright-core").Page} Page */

const TAG = "<img src=x onerror=alert(1)>";
const NAMES = [TAG, "=1+1", "__proto__", "constructor", `a,"b" 'c' ]]> --> &amp;`, "</script></textarea>`x`"];
const FILE = `${TAG} "a", ]]>.csv`;

/** @type {(cell: string) => string} */
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;

/**
 * A quarter of an example's file, with these names for its first fish, sources, units and loci, and for extra columns.
 * @param {Blob} file
 */
async function renamed(file) {
  const [header, ...rows] = (await file.text())
    .trim()
    .split("\n")
    .filter((_, line) => line % 4 === 0)
    .map((line) => line.split(","));
  for (const column of ["indiv", "collection", "repunit"].map((name) => header.indexOf(name))) {
    const names = [...new Set(rows.map((row) => row[column]))];
    for (const row of column < 0 ? [] : rows) row[column] = NAMES[names.indexOf(row[column])] ?? row[column];
  }
  const first = header.findIndex((name, column) => header[column + 1] === `${name}.1`);
  assert.ok(first > 0);
  header.splice(first, 6, ...NAMES.slice(0, 3).flatMap((name) => [name, `${name}.1`]));
  const lines = [[...NAMES.slice(3), ...header], ...rows.map((row) => ["river", "June", TAG, ...row])];
  return lines.map((cells) => cells.map(quoted).join()).join("\n");
}

const files = await example("assign");
const [baseline, mixture] = [await renamed(files.baseline), await renamed(files.mixture)];

/**
 * Opens every fold, and checks the page and the last result's SVG and CSV. Gives the cells of its tables.
 * @param {Page} page
 * @returns {Promise<Set<string>>}
 */
async function assertText(page) {
  assert.equal(await page.evaluate(() => riffle.at(-1).message), undefined);
  await page.locator("details").evaluateAll((folds) => folds.map((fold) => (fold.open = true)));
  await page.locator("riffle-table").last().locator("table").waitFor();
  assert.equal(await page.locator("main :is(img, script)").count(), 0);
  const { strangers, cells, csv } = await page.evaluate(() => {
    const { figures, tables, csv } = riffle.at(-1);
    const parsed = Object.values(figures).map((svg) => new DOMParser().parseFromString(svg, "image/svg+xml"));
    const texts = Object.values(tables).flatMap((rows) => rows.flatMap(Object.entries).flat());
    return {
      strangers: parsed.flatMap((svg) => [...svg.querySelectorAll("parsererror, img, script")]).length,
      cells: [...new Set(texts.filter((text) => typeof text === "string"))],
      csv: Object.keys(tables).map(csv).join(""),
    };
  });
  assert.equal(strangers, 0);
  assert.doesNotMatch(csv, /(^|,)"?=1\+1/m);
  for (const name of NAMES.filter((name) => cells.includes(name)))
    assert.ok(csv.includes(name === "=1+1" ? "'=1+1" : name.includes('"') ? quoted(name) : name), name);
  return new Set(cells);
}

test("in every view of genotypes, its tooltips, SVG and CSV", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/inspect`);
  await outcome(page, () => give(page, "file", baseline, FILE));
  const inspected = await assertText(page);
  assert.deepEqual(
    NAMES.filter((name) => inspected.has(name)),
    NAMES,
  );
  assert.equal(await page.locator(".file-name").textContent(), FILE);
  await page.locator("canvas").first().press("ArrowRight");
  assert.ok((await page.locator(".tip").textContent()).includes(TAG));

  const visit = (/** @type {string} */ hash) => outcome(page, () => page.goto(`${site}#/${hash}`));
  for (const view of ["check-baseline", "export-baseline"]) {
    await visit(view);
    assert.ok((await assertText(page)).has(NAMES[4]), view);
  }
  await visit("assign");
  await outcome(page, () => give(page, "mixture", mixture, "=1+1"));
  assert.ok((await assertText(page)).has("__proto__"));
  await visit("estimate-mixture?v=1&sweeps=50");
  assert.ok((await assertText(page)).has("__proto__"));
  await page.goto(`${site}#/classify-hybrids?v=1&sweeps=50&parent0=__proto__&parent1=${encodeURIComponent(TAG)}`);
  await outcome(page, () => give(page, "genotypes", baseline, FILE));
  assert.ok((await assertText(page)).has("__proto__"));
});

test("in a table of assays", async (t) => {
  const page = await newPage(t);
  const rows = Array.from({ length: 200 }, (_, row) => {
    const animal = row % 50;
    return [NAMES[animal] ?? `a${animal}`, (animal % 7) + Math.sin(row), animal % 5, NAMES[row % 3]];
  });
  const text = [NAMES.slice(0, 4), ...rows].map((cells) => cells.map((cell) => quoted(`${cell}`)).join()).join("\n");
  const [animal, score, fitness_column, covariates] = NAMES;
  await page.goto(`${site}#/estimate-selection?${new URLSearchParams({ animal, score, fitness_column, covariates })}`);
  await outcome(page, () => give(page, "assays", text, FILE));
  const cells = await assertText(page);
  assert.deepEqual(
    NAMES.filter((name) => cells.has(name)),
    NAMES,
  );
});

test("in the report, a link, an embed and a project", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/assign`);
  await outcome(page, () => give(page, "baseline", baseline, FILE));
  await outcome(page, () => give(page, "mixture", mixture));
  await page.getByText("Leave out", { exact: true }).click();
  await outcome(page, () => page.locator("input[name=drop_fish]").fill(NAMES.slice(2).map(quoted).join()));
  const parameters = (/** @type {Page} */ page) => page.evaluate(() => riffle.at(-1).parameters);
  const chosen = await parameters(page);
  assert.deepEqual([chosen.baseline, chosen.drop_fish], [FILE, NAMES.slice(2)]);

  const other = await newPage(t);
  await other.setContent((await saved(page, () => click(page, "Save report"))).bytes.toString());
  assert.equal(await other.locator("img, script").count(), 0);
  const text = await other.locator("main").textContent();
  for (const wanted of [...NAMES, FILE, "effective copies", "Methods", "Seed", "Made with Riffle"])
    assert.ok(text.includes(wanted), wanted);
  assert.ok((await other.locator("svg").count()) >= 3);
  // Rows are all alike, and axe is slow over hundreds of them.
  await other.locator("tbody tr:nth-child(n + 4)").evaluateAll((rows) => rows.map((row) => row.remove()));
  await assertAccessible(other);

  await other.goto(page.url());
  const typed = await page.locator("input[name=drop_fish]").inputValue();
  assert.equal(await other.locator("input[name=drop_fish]").inputValue(), typed);

  const { bytes } = await saved(page, () => click(page, "Save project"));
  await other.goto(`${site}#/inspect`);
  await outcome(other, () => other.getByLabel("Open project").setInputFiles(textFile(FILE, bytes)));
  assert.deepEqual(await parameters(other), chosen);

  await click(page, "Embed");
  const embedded = async (/** @type {string} */ host) => {
    await page.getByRole("button", { name: host, exact: true }).click();
    return page.getByLabel("Snippet").evaluate(({ value }) => {
      const elements = [...new DOMParser().parseFromString(value, "text/html").querySelectorAll("* * *")];
      const [lab, frame] = ["riffle-lab", "iframe"].map((name) => elements.find(({ localName }) => localName === name));
      const kept = lab?.getAttribute("drop_fish") ?? new URLSearchParams(frame.getAttribute("src")).get("drop_fish");
      return [elements.map(({ localName }) => localName).join(), kept];
    });
  };
  assert.deepEqual(await embedded("HTML"), ["script,riffle-lab,img", typed]);
  assert.deepEqual(await embedded("Quarto"), ["script,riffle-lab", typed]);
  assert.deepEqual(await embedded("LMS"), ["iframe", typed]);
});
