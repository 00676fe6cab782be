// The published grid of selection scenarios beside the tutorial's R code, and a large study from a file.

import { secondsInR, sharedPath } from "../case.mjs";
import { uniforms } from "../simulate.mjs";

/**
 * Animals with one to four assays, an observer and their offspring.
 * @param {number} animals
 * @returns {File}
 */
function study(animals) {
  const uniform = uniforms();
  const rows = ["id,trial,observer,score,offspring"];
  for (let animal = 0; animal < animals; animal++) {
    const [value, assays] = [uniform() + uniform(), Math.ceil(4 * uniform())];
    const offspring = Math.floor(3 * assays * uniform());
    for (let trial = 1; trial <= assays; trial++) {
      const score = (value + 2 * uniform()).toFixed(4);
      rows.push(`A${animal},${trial},O${Math.ceil(8 * uniform())},${score},${offspring}`);
    }
  }
  return new File([rows.join("\n")], "study.csv");
}

/** @type {import("../case.mjs").Case[]} */
export const cases = [
  {
    name: "selection-gradients, 7 scenarios x 1,000 replicates x 5 analyses",
    view: "selection-gradients",
    parameters: () => ({ analyses: ["blup", "raw-mean", "calibrated", "log-count", "first-assay"], replicates: 1000 }),
    peer: {
      name: "the tutorial's R",
      seconds: () => {
        const script = sharedPath("reference/selection.R");
        return script ? secondsInR(`source(${JSON.stringify(script)})`, "main(1000)") : undefined;
      },
    },
  },
  {
    name: "estimate-selection, 10,000 animals, 8 observers",
    view: "estimate-selection",
    parameters: () => ({ assays: study(10_000), covariates: ["observer"] }),
  },
];
