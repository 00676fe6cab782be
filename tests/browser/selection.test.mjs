// What is particular to the selection lab: drawing another population, and answering its questions about a file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, give, newPage, outcome, saved, site } from "./harness.mjs";

/** @param {string} name */
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}.csv`, import.meta.url), "utf8");

test("another population can be drawn", async (t) => {
  const page = await newPage(t);
  const first = await outcome(page, () => page.goto(`${site}#/selection-surface`));
  const second = await outcome(page, () => page.getByRole("button", { name: "Draw again" }).click());
  assert.match(second, /no effect on fitness/);
  assert.notEqual(second, first);
});

test("a file with two likely scores leads to a menu, and then to gradients", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/estimate-selection`);
  const assays = fixture("selection_covariates").replace("value", "boldness");
  assert.match(await outcome(page, () => give(page, "assays", assays)), /holds the score/);
  await outcome(page, () => give(page, "fitness", fixture("selection_fitness")));
  const summary = await outcome(page, () => page.locator("select[name=score]").selectOption("boldness"));
  assert.match(summary, /In 150 animals, assay count and fitness correlate at 0\.44\. The linear gradient is/);
  await assertAccessible(page);
  const { bytes } = await saved(page, () => page.locator("details[open]").getByRole("button", { name: /CSV/ }).click());
  assert.match(bytes.toString(), /analysis,term,gradient,lower,upper,p_value.*\ncorrected,linear,/);
});
