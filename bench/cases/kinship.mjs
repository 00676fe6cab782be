// Finding duplicates and families. `export-baseline` does little else, so it times them with the reading.

import { rubias, sharedFile } from "../case.mjs";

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
];
