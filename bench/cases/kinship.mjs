// Finding duplicates and families. `export-baseline` does little else, so it times them with the reading.

import { rubias, sharedFile } from "../case.mjs";

/** Loci in a row that sibs inherit together. */
const LINKED = 50;

/**
 * Sources whose fish are full sibs in fives, with 2% of calls missing and one fish in 100 sampled twice.
 * @param {number} fish
 * @param {number} loci
 * @param {number} sources
 * @returns {File}
 */
function baseline(fish, loci, sources) {
  let state = 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const ancestral = Array.from({ length: loci }, () => 0.15 + 0.7 * random());
  const linked = loci > 1000 ? LINKED : 1;
  const lines = [`indiv,collection${ancestral.map((_, locus) => `,L${locus}`).join("")}`];
  let [frequencies, calls] = [ancestral, ""];
  /** @type {number[][]} */
  let parents = [];
  for (let index = 0; index < fish; index++) {
    if (index % (fish / sources) === 0) frequencies = ancestral.map((share) => share + 0.25 * (random() - 0.5));
    if (index % 5 === 0) parents = [0, 1, 2, 3].map(() => frequencies.map((share) => Number(random() < share)));
    let [maternal, paternal] = [0, 2];
    /** @param {number} _ @param {number} locus */
    const call = (_, locus) => {
      if (locus % linked === 0) [maternal, paternal] = [Number(random() < 0.5), 2 + Number(random() < 0.5)];
      return random() < 0.02
        ? ",00"
        : [",AA", ",AG", ",GG"][(parents[maternal]?.[locus] ?? 0) + (parents[paternal]?.[locus] ?? 0)];
    };
    if (index % 100 !== 99) calls = ancestral.map(call).join("");
    lines.push(`fish${index},source${Math.floor((index * sources) / fish)}${calls}`);
  }
  return new File([lines.join("\n")], "simulated.csv");
}

/**
 * @param {number} fish
 * @param {number} loci
 * @param {number} sources
 * @returns {import("../case.mjs").Case}
 */
function simulated(fish, loci, sources) {
  return {
    name: `kin: ${fish.toLocaleString("en")} fish x ${loci.toLocaleString("en")} SNPs in ${sources}`,
    view: "export-baseline",
    parameters: () => ({ baseline: baseline(fish, loci, sources) }),
    isLarge: true,
  };
}

/**
 * @param {string} name
 * @param {string} view
 * @param {Record<string, string>} paths
 * @param {Record<string, unknown>} [settings]
 * @returns {import("../case.mjs").Case}
 */
function real(name, view, paths, settings = {}) {
  const parameters = () => {
    const files = Object.entries(paths).map(([parameter, path]) => [parameter, sharedFile(`data/${path}`)]);
    return files.every(([, file]) => file) ? { ...Object.fromEntries(files), ...settings } : undefined;
  };
  return { name: `kin: ${name}`, view, parameters };
}

const chinook = { baseline: "twocol/DERIVED_rubias_chinook.csv" };

/** @type {import("../case.mjs").Case[]} */
export const cases = [
  real("1,157 pedigreed Chinook", "export-baseline", { baseline: "siblings/DERIVED_chinook_full_sibs_genotypes.csv" }),
  {
    ...real("duplicates among 7,301 Chinook", "export-baseline", chinook, { families: "none" }),
    peer: rubias("close_matching_samples(baseline, 5)"),
  },
  real("check the Chinook baseline, families found", "check-baseline", chinook),
  real("assign 2,256 Chinook, families found", "assign", {
    ...chinook,
    mixture: "twocol/DERIVED_rubias_chinook_mix.csv",
  }),
  simulated(50_000, 300, 400),
  simulated(1000, 50_000, 10),
  simulated(1000, 50_000, 1),
  simulated(5000, 300, 1),
];
