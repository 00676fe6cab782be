// The form shows whatever a link holds, so a damaged link must not break or stall the page either.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, site } from "../browser/harness.mjs";
import { link } from "./decoders.mjs";
import { Mutator } from "./mutate.mjs";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 1);
const MOST_ELEMENTS = 10_000;
const FOUND = [
  `#/zeros?counts=${"1;".repeat(200_000)}`,
  `#/exclusion?nulls=${Array.from({ length: 30_000 }, (_, index) => index)}`,
  "#/embed/exclusion?__proto__=1&controls=constructor&figures=__proto__",
];

test("a link that is refused leaves a page of ordinary size, and no error", async (t) => {
  const page = await newPage(t);
  await page.goto(`${site}#/download`);
  const visit = async (/** @type {string} */ hash) => {
    const elements = await page.evaluate(async (hash) => {
      const count = (root) => root?.querySelectorAll("*").length ?? 0;
      location.hash = hash;
      await new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => setTimeout(resolve)), 30));
      return count(document) + count(document.querySelector("riffle-lab")?.shadowRoot);
    }, hash);
    assert.ok(elements < MOST_ELEMENTS, hash.slice(0, 200));
  };
  for (const hash of FOUND) await visit(hash);
  const end = Date.now() + 1000 * SECONDS;
  let visited = 0;
  for (let seed = FIRST_SEED; visited < 25 || Date.now() < end; seed++) {
    const hash = link.make(new Mutator(seed));
    // A link that is accepted would start a long run, and the browser drops an address over 2 MB.
    if (hash.length < 1e6) await link.read(hash).catch(() => visit(hash).then(() => visited++));
  }
  t.diagnostic(`${visited} links`);
});
