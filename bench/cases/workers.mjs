// Long runs of each kind, for --workers: replicates, Markov chains, and the steps of an assignment.

import { genotypeFiles } from "../simulate.mjs";

const { example } = await import(new URL("../../dist/riffle.mjs", import.meta.url).href);

/** @type {import("../case.mjs").Case[]} */
export const cases = [
  { view: "exclusion", parameters: () => ({ sets: 1000 }) },
  { view: "selection-gradients", parameters: () => ({ replicates: 20_000 }) },
  { view: "mixture-coverage", parameters: () => ({ studies: 200 }) },
  { view: "hybrid-power", parameters: () => ({ splits: 200, candidates: 10_000 }) },
  { view: "estimate-mixture", parameters: async () => ({ ...(await example("estimate-mixture")), sweeps: 12_000 }) },
  { view: "classify-hybrids", parameters: async () => ({ ...(await example("classify-hybrids")), sweeps: 1000 }) },
  { view: "assign", parameters: () => genotypeFiles({ fish: 20_000, loci: 300, sources: 200, caught: 20_000 }) },
].map((long) => ({ ...long, name: `long: ${long.view}`, isLarge: true }));
