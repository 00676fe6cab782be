import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { sharedFile, sharedPath } from "../case.mjs";
import { uniforms } from "../simulate.mjs";

const PEER_FILE = "reference/peers/hybrids_fst20.txt";
/** After a burn-in of a fifth as many, in both programs. */
const SWEEPS = 10_000;

/**
 * The seconds that the NewHybrids at RIFFLE_NEWHYBRIDS takes. It writes its results where it runs.
 * @param {number} sweeps
 * @returns {number | undefined}
 */
function newHybrids(sweeps) {
  const [program, input] = [process.env.RIFFLE_NEWHYBRIDS, sharedPath(PEER_FILE)];
  if (!program || !input) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "riffle-newhybrids-"));
  try {
    copyFileSync(input, join(folder, "input.txt"));
    const settings = `-d input.txt --burn-in ${sweeps / 5} --num-sweeps ${sweeps} --seeds 1 2 --no-gui`.split(" ");
    // NewHybrids exits with 1 even when it succeeds, so its output is the sign of that.
    const timed = ["-c", '"$@" > /dev/null; test -s aa-PofZ.txt && times', "sh", resolve(program), ...settings];
    // The last line of `times` has the user and system time of the shell's children.
    const parts = [
      ...execFileSync("sh", timed, { cwd: folder })
        .toString()
        .matchAll(/(\d+)m([\d.]+)s/g),
    ].slice(-2);
    return parts.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * NewHybrids input without references: 60% pure fish, the rest spread over the hybrid classes.
 * @param {number} fish
 * @param {number} loci
 * @returns {File}
 */
function simulated(fish, loci) {
  const random = uniforms();
  const parents = Array.from({ length: loci }, () => [0, 1].map(() => 0.1 + 0.8 * random()));
  // The chance that each of a fish's two gametes has parent 1's copy.
  const gametes = ["0,0", "1,1", "0,0", "1,1", "0,0", "1,1", "0,1", ".5,.5", "0,.5", "1,.5"];
  const rows = Array.from({ length: fish }, (_, index) => {
    const shares = (gametes[index % gametes.length] ?? "").split(",").map(Number);
    /** @param {number[]} pair */
    const call = (pair) => shares.map((share) => (random() < (pair[Number(random() < share)] ?? 0) ? 1 : 2)).join("");
    return `${index + 1} ${parents.map(call).join(" ")}\n`;
  });
  return new File([`NumIndivs ${fish}\nNumLoci ${loci}\nDigits 1\nFormat Lumped\n`, ...rows], "simulated.txt");
}

/**
 * @param {string} path
 * @param {Record<string, unknown>} [settings]
 */
function withGenotypes(path, settings) {
  const genotypes = sharedFile(path);
  return genotypes && { genotypes, ...settings };
}

/** @type {import("../case.mjs").Case[]} */
export const cases = [
  {
    name: "classify-hybrids, 300 fish × 96 SNPs, 12,000 sweeps",
    view: "classify-hybrids",
    parameters: () => withGenotypes(PEER_FILE, { sweeps: SWEEPS, chains: 1 }),
    peer: { name: "NewHybrids", seconds: () => newHybrids(SWEEPS) },
  },
  {
    name: "classify-hybrids, the same until settled",
    view: "classify-hybrids",
    parameters: () => withGenotypes(PEER_FILE),
  },
  {
    name: "classify-hybrids, 778 gobies × 200 SNPs",
    view: "classify-hybrids",
    parameters: () => withGenotypes("data/newhybrids_in/goby_Jeffreys1_cope.dat"),
  },
  {
    name: "classify-hybrids, 500 fish × 5,000 SNPs",
    view: "classify-hybrids",
    parameters: () => ({ genotypes: simulated(500, 5000) }),
  },
];
