// Stock proportions on the Chinook salmon files, against rubias.

import { rubias, sharedFile } from "../case.mjs";

const AS_RUBIAS = { families: "none", frequencies: "rannala-mountain", duplicates: "keep", chains: 1, sweeps: 2000 };

/**
 * @param {Record<string, unknown>} settings
 * @param {string} [only] The one mixture to keep.
 * @returns {Promise<Record<string, unknown> | undefined>}
 */
async function chinook(settings, only) {
  const [baseline, all] = ["", "_mix"].map((end) => sharedFile(`data/twocol/DERIVED_rubias_chinook${end}.csv`));
  if (!baseline || !all) return undefined;
  const lines = (await all.text()).split("\n").filter((line, index) => index === 0 || line.includes(only ?? ""));
  return { baseline, mixture: new File([lines.join("\n")], all.name), ...settings };
}

/** @type {import("../case.mjs").Case[]} */
export const cases = [
  {
    name: "estimate-mixture, fixed baseline: 3 Chinook mixtures, 2,000 sweeps",
    view: "estimate-mixture",
    parameters: () => chinook({ ...AS_RUBIAS, method: "fixed-baseline" }),
    peer: rubias("infer_mixture(baseline, mixture, 5, reps = 2000)"),
  },
  {
    name: "estimate-mixture, the same without the test for strangers",
    view: "estimate-mixture",
    parameters: () => chinook({ ...AS_RUBIAS, method: "fixed-baseline", strangers: "skip" }),
  },
  {
    name: "estimate-mixture, full Bayes: Chinook mixture rec1, 2,000 sweeps",
    view: "estimate-mixture",
    parameters: () => chinook(AS_RUBIAS, "rec1"),
    peer: rubias('infer_mixture(baseline, subset(mixture, collection == "rec1"), 5, method = "BR", reps = 2000)'),
  },
  {
    name: "estimate-mixture, defaults: 3 Chinook mixtures, families found, run until converged",
    view: "estimate-mixture",
    parameters: () => chinook({}),
  },
];
