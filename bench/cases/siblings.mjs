// The main grid of "Siblings in an assignment baseline", against that tutorial's R code.

import { secondsInR, sharedPath } from "../case.mjs";

/** @returns {number | undefined} */
function tutorialSeconds() {
  const script = sharedPath("reference/siblings.R");
  return script ? secondsInR(`source(${JSON.stringify(script)})`, "main(24)") : undefined;
}

/** @type {import("../case.mjs").Case[]} */
export const cases = [
  {
    name: "exclusion, the published grid: 6 designs, 24 sets, 3 nulls",
    view: "exclusion",
    parameters: () => ({
      designs: ["40x1", "20x2", "8x5", "4x10", "13x1", "7x1"],
      nulls: ["posterior", "effective-copies", "whole-design"],
      sets: 24,
    }),
    peer: { name: "the tutorial's R code", seconds: tutorialSeconds },
  },
];
