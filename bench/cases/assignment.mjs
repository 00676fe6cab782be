// Checking a baseline and assigning a mixture, from the files' bytes to the tables.

import { rubias, sharedFile } from "../case.mjs";

const AS_RUBIAS = { families: "none", frequencies: "rannala-mountain", duplicates: "keep" };

/**
 * @param {Record<string, string>} settings
 * @param {boolean} [withMixture]
 */
function chinook(settings, withMixture = false) {
  const [baseline, mixture] = ["", "_mix"].map((end) => sharedFile(`data/twocol/DERIVED_rubias_chinook${end}.csv`));
  return baseline && { baseline, ...(withMixture && { mixture }), ...settings };
}

/**
 * Unrelated fish from sources about 0.03 apart in Fst, with one call in twenty missing.
 * @param {"check-baseline" | "assign"} view
 * @param {number} fish In the baseline, and as many in the mixture.
 * @param {number} loci
 * @param {number} sources
 * @returns {import("../case.mjs").Case}
 */
function simulated(view, fish, loci, sources) {
  const parameters = () => {
    let state = 1;
    const random = () => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return state / 2 ** 32;
    };
    const ancestral = Array.from({ length: loci }, () => 0.2 + 0.6 * random());
    const frequencies = Array.from({ length: sources }, () =>
      ancestral.map((centre) => centre + 0.28 * (random() - 0.5)),
    );
    /** @param {number} frequency */
    const call = (frequency) =>
      random() < 0.05 ? "00" : (random() < frequency ? "A" : "G") + (random() < frequency ? "A" : "G");
    /** @param {(source: number) => string} collection */
    const file = (collection) => {
      const header = `indiv,collection,${ancestral.map((_, locus) => `L${locus}`)}\n`;
      const rows = Array.from(
        { length: fish },
        (_, one) => `fish${one},${collection(one % sources)},${frequencies[one % sources]?.map(call)}\n`,
      );
      return new File([header, ...rows], "simulated.csv");
    };
    const baseline = file((source) => `source${source}`);
    return { baseline, ...(view === "assign" && { mixture: file(() => "catch") }), families: "none" };
  };
  const name = `${view}, ${fish.toLocaleString("en")} fish x ${loci.toLocaleString("en")} SNPs x ${sources} sources`;
  return { name, view, parameters, isLarge: true };
}

/** @type {import("../case.mjs").Case[]} */
export const cases = [
  {
    name: "read and self-assign the Chinook baseline",
    view: "check-baseline",
    parameters: () => chinook(AS_RUBIAS),
    peer: rubias("self_assign(baseline, gen_start_col = 5)"),
  },
  {
    name: "assign and test 2,256 Chinook against 69 sources",
    view: "assign",
    parameters: () => chinook({ families: "none" }, true),
  },
  simulated("check-baseline", 50_000, 300, 400),
  simulated("assign", 50_000, 300, 400),
  simulated("check-baseline", 1000, 50_000, 20),
  simulated("assign", 1000, 50_000, 20),
];
