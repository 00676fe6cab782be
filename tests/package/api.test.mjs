import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { example, run } from "../../dist/riffle.mjs";

const read = (name) => readFileSync(new URL(`../../dist/${name}`, import.meta.url));

test("the outputs are within their sizes, and name no folder of this machine", () => {
  assert.ok(read("riffle.html").length <= 3e6, `riffle.html is ${read("riffle.html").length} bytes`);
  assert.ok(
    gzipSync(read("riffle.js")).length <= 600e3,
    `riffle.js is ${gzipSync(read("riffle.js")).length} bytes gzipped`,
  );
  assert.ok(
    !readFileSync(new URL("../../www/generated/full/riffle_bg.wasm", import.meta.url)).includes(process.env.HOME),
  );
});

test("one seed gives the same numbers with one worker or four", async () => {
  const parameters = { sets: 150, seed: 3 };
  const [one, four] = [
    await run("exclusion", parameters, { workers: 1 }),
    await run("exclusion", parameters, { workers: 4 }),
  ];
  assert.deepEqual(four.tables, one.tables);
  assert.notDeepEqual(
    (await run("exclusion", { sets: 2, seed: 4 })).tables,
    (await run("exclusion", { sets: 2 })).tables,
  );
});

test("a result has its sentence, parameters, tables, figures and CSV", async () => {
  const result = await run("exclusion", { designs: ["8x5", "4X10"], nulls: ["predictive"], sets: 2 });
  assert.deepEqual([result.parameters.designs, result.parameters.seed], [["8x5", "4x10"], 1]);
  assert.deepEqual(Object.keys(result.tables.size[0]), ["design", "null", "rate", "se"]);
  assert.equal(result.csv("size").split("\n")[1], Object.values(result.tables.size[0]).join());
  assert.match(result.figures.size, /^<svg.*Predictive.*<\/svg>/s);
  assert.throws(() => result.csv("absent"), /no table "absent"/);
});

test("a bad parameter is refused by name, with its limits", async () => {
  const cases = [
    ["exclusion", { fst: 2 }, "fst", /from 0 to 0.5/],
    ["exclusion", { loci: 1.5 }, "loci", /whole number/],
    ["exclusion", { fst: Number.NaN }, "fst", /NaN/],
    ["exclusion", { fts: 0.1 }, "fts", /no parameter "fts"/],
    ["exclusion", { designs: ["8 by 5"] }, "designs", /not a design/],
    ["exclusion", { nulls: ["best"] }, "nulls", /one of posterior/],
    ["inspect", {}, "file", /needs a file/],
    ["inspect", { file: "fish.csv" }, "file", /not a path/],
    ["exclusions", {}, "view", /no view/],
  ];
  for (const [view, parameters, parameter, message] of cases)
    await assert.rejects(run(view, parameters), { parameter, message });
});

test("a run reports progress and can be cancelled", async () => {
  const controller = new AbortController();
  const onProgress = ({ fraction }) => fraction > 0 && controller.abort();
  await assert.rejects(run("exclusion", { sets: 1000, loci: 1000 }, { signal: controller.signal, onProgress }), {
    name: "AbortError",
  });
  await assert.rejects(run("exclusion", {}, { signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.ok((await run("assign", await example("assign"))).tables.individuals.length > 0);
});

test("a name in either Unicode form is one source", async () => {
  const rows = ["NFC", "NFD"].map((form, index) => `fish${index},${"Côte".normalize(form)},AG,AA`);
  const file = new File([["indiv,collection,L1,L2", ...rows].join("\n")], "fish.csv");
  assert.equal((await run("inspect", { file })).tables.overview[0].populations, 1);
});
