// The views on genotypes at their defaults, on large files and on shapes unlike the Chinook's.

import { describe, genotypeFiles } from "../simulate.mjs";

/** @typedef {import("../simulate.mjs").Shape} Shape */

/** The size of the Chinook job, and ten times that in each direction. */
const CHINOOK = { fish: 7300, loci: 91, sources: 69, caught: 2250 };
/** @type {Shape[]} */
const TENFOLD = [
  CHINOOK,
  { ...CHINOOK, fish: 73_000, caught: 22_500 },
  { ...CHINOOK, sources: 690 },
  { ...CHINOOK, loci: 910 },
];

/** @type {Shape[]} */
const UNUSUAL = [
  { fish: 3000, loci: 20, sources: 30, caught: 1000, alleles: 60 },
  { fish: 3000, loci: 300, sources: 30, caught: 1000, alleles: 8 },
  { fish: 3000, loci: 300, sources: 30, caught: 1000, missing: 0.6 },
  { fish: 5000, loci: 300, sources: 2, caught: 1000, family: 5 },
];

/** @type {Shape[]} */
const LARGEST = [
  { fish: 50_000, loci: 300, sources: 400, caught: 50_000 },
  { fish: 1000, loci: 50_000, sources: 20, caught: 1000 },
];

/** @type {import("../case.mjs").Case[]} */
export const cases = Object.entries({ tenfold: TENFOLD, unusual: UNUSUAL, largest: LARGEST }).flatMap(
  ([group, shapes]) =>
    shapes.flatMap(({ caught, ...baseline }) =>
      ["check-baseline", "assign", "estimate-mixture"].map((view) => {
        // Proportions are sampled for every fish again and again, so their largest mixture is the Chinook's.
        const most = group === "largest" && view === "estimate-mixture" ? CHINOOK.caught : Infinity;
        const shape = view === "check-baseline" || !caught ? baseline : { ...baseline, caught: Math.min(caught, most) };
        return {
          name: `${group}: ${view}, ${describe(shape)}`,
          view,
          parameters: () => genotypeFiles(shape),
          isLarge: true,
        };
      }),
    ),
);
