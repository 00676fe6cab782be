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
];
