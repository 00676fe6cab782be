import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { example } from "../../dist/riffle.mjs";
import { click, give, newPage, outcome, saved, site, textFile } from "./harness.mjs";

const files = await example("assign");
const baseline = await files.baseline.text();
const mixture = await files.mixture.text();

test("a bad file is refused beside its box with its line, and the last result stays", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/check-baseline`);
  const good = await outcome(page, () => give(page, "baseline", baseline));
  await outcome(page, () =>
    give(page, "baseline", "Title\nA\nB\nPop\none, 0101 0102\ntwo, 0101\nPop\nthree, 0101 0202\n"),
  );
  assert.match(await page.locator("#baseline-error").textContent(), /line 6/i);
  assert.equal(await page.locator(".summary").textContent(), good);
});

test("a dropped or pasted file stays loaded in the next view", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/check-baseline`);
  const send = (selector, type, text) =>
    page.locator(selector).evaluate(
      (box, [type, text]) => {
        const data = new DataTransfer();
        if (type === "drop") data.items.add(new File([text], "dropped.csv"));
        else data.setData("text/plain", text);
        box.dispatchEvent(
          type === "drop"
            ? new DragEvent(type, { dataTransfer: data })
            : new ClipboardEvent(type, { clipboardData: data }),
        );
      },
      [type, text],
    );
  const dropped = await outcome(page, () => send(".invitation", "drop", baseline));
  assert.equal(await outcome(page, () => send(".drop:has([name=baseline])", "drop", baseline)), dropped);
  assert.match(await outcome(page, () => page.locator('nav a[href="#/assign"]').click()), /mixture/i);
  await page.getByText("dropped.csv").waitFor();
  await outcome(page, () => send(".drop:has([name=mixture])", "paste", mixture.replaceAll(",", "\t")));
  assert.equal(
    await page.evaluate(() => riffle.at(-1).tables.individuals.length),
    mixture.trim().split("\n").length - 1,
  );
});

test("a project restores the files and the choices, and a damaged one changes nothing", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/assign?v=1&alpha=0.01`);
  await outcome(page, () => give(page, "baseline", baseline));
  const summary = await outcome(page, () => give(page, "mixture", mixture));
  const { bytes } = await saved(page, () => click(page, "Save project"));

  const other = await newPage(t);
  await other.goto(`${site}#/inspect`);
  const open = (text) => other.getByLabel("Open project").setInputFiles(textFile("project.riffle", text));
  assert.equal(await outcome(other, () => open(bytes)), summary);
  assert.equal(await other.evaluate(() => riffle.at(-1).parameters.alpha), 0.01);
  await open(bytes.toString().replace(/"gzip": "..../, '"gzip": "AAAA'));
  await other.getByText("is damaged").waitFor();
  assert.equal(await other.locator(".summary").textContent(), summary);
});

test("a project of format 1 opens", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/assign`);
  const stored = await readFile(new URL("../fixtures/stored/project-1.riffle", import.meta.url));
  await outcome(page, () => page.getByLabel("Open project").setInputFiles(textFile("project.riffle", stored)));
  const { parameters, sources } = await page.evaluate(() => ({
    parameters: riffle.at(-1).parameters,
    sources: riffle.at(-1).tables.sources,
  }));
  assert.equal(parameters.seed, 7);
  assert.deepEqual(
    sources.map(({ source, individuals }) => [source, individuals]),
    [
      ["north", 12],
      ["south", 12],
    ],
  );
});

test("a long table pages, sorts and filters", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/assign`);
  await outcome(page, () => click(page, "Try a simulated example"));
  const rows = await page.evaluate(() => riffle.at(-1).tables.individuals);
  const table = page.locator("riffle-table").filter({ has: page.getByRole("button", { name: "p value any source" }) });
  const first = () => table.locator("tbody tr").first().textContent();
  await table.getByRole("button", { name: "probability", exact: true }).click();
  assert.ok((await first()).includes(rows.toSorted((a, b) => a.probability - b.probability)[0].individual));
  await table.getByRole("button", { name: "Next" }).click();
  assert.ok((await first()).includes(rows.toSorted((a, b) => a.probability - b.probability)[15].individual));
  await table.getByRole("searchbox").fill(rows.at(-1).individual.toUpperCase());
  assert.ok((await first()).includes(rows.at(-1).individual));
});
