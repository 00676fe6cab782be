// Reading each format, through `inspect`: from the file's bytes to its counts and tables.

import { gzipSync } from "node:zlib";
import { sharedFile } from "../case.mjs";
import { uniforms } from "../simulate.mjs";

/**
 * A format's text for some fish at some SNPs. `call` gives the copies of allele 2, or 3 if missing.
 * @typedef {(fish: number[], loci: number[], call: () => number) => string[]} Writer
 */

/** @param {number} fish */
const source = (fish) => `source${Math.floor(fish / 125)}`;

/**
 * @param {number[]} items
 * @param {string[]} spellings
 * @param {() => number} call
 */
const calls = (items, spellings, call) => items.map(() => spellings[call()]).join("");

/** @type {Record<string, Writer>} */
const writers = {
  "two columns": (fish, loci, call) => [
    `indiv,collection${loci.map((locus) => `,L${locus},L${locus}.1`).join("")}`,
    ...fish.map((one) => `fish${one},${source(one)}${calls(loci, [",1,1", ",1,2", ",2,2", ",NA,NA"], call)}`),
  ],
  "one column": (fish, loci, call) => [
    `Sample,Population${loci.map((locus) => `,L${locus}`).join("")}`,
    ...fish.map((one) => `fish${one},${source(one)}${calls(loci, [",AA", ",AG", ",GG", ",00"], call)}`),
  ],
  Genepop: (fish, loci, call) => [
    "Simulated",
    ...loci.map((locus) => `L${locus}`),
    ...fish.map(
      (one) =>
        `${one % 125 ? "" : "Pop\n"}${source(one)}_${one} ,${calls(loci, [" 0101", " 0102", " 0202", " 0000"], call)}`,
    ),
  ],
  STRUCTURE: (fish, loci, call) => [
    loci.map((locus) => `L${locus}`).join(" "),
    ...fish.map((one) => `fish${one} ${source(one)}${calls(loci, [" 1 1", " 1 2", " 2 2", " -9 -9"], call)}`),
  ],
  VCF: (fish, loci, call) => [
    "##fileformat=VCFv4.2",
    `#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT${fish.map((one) => `\tfish${one}`).join("")}`,
    ...loci.map(
      (locus) => `1\t${locus + 1}\t.\tA\tG\t.\tPASS\t.\tGT${calls(fish, ["\t0/0", "\t0/1", "\t1/1", "\t./."], call)}`,
    ),
  ],
};

/**
 * @param {string} format
 * @param {number} fish
 * @param {number} loci
 * @param {boolean} [isGzipped]
 * @returns {import("../case.mjs").Case}
 */
function simulated(format, fish, loci, isGzipped = false) {
  const parameters = () => {
    const random = uniforms();
    const call = () => (random() < 0.03 ? 3 : Math.floor(3 * random()));
    const text = writers[format]?.([...Array(fish).keys()], [...Array(loci).keys()], call).join("\n") ?? "";
    return { file: new File([isGzipped ? gzipSync(text) : text], "simulated") };
  };
  const size = `${fish.toLocaleString("en")} fish x ${loci.toLocaleString("en")} SNPs`;
  const name = `read ${format}${isGzipped ? ", gzipped" : ""}, ${size}`;
  return { name, view: "inspect", parameters, isLarge: fish * loci > 1e7 };
}

/**
 * @param {string} name
 * @param {string} path
 * @returns {import("../case.mjs").Case}
 */
function real(name, path) {
  const parameters = () => {
    const file = sharedFile(`data/${path}`);
    return file && { file };
  };
  return { name: `read ${name}`, view: "inspect", parameters };
}

/** @type {import("../case.mjs").Case[]} */
export const cases = [
  real("the Chinook baseline, 7,301 fish x 91 SNPs", "twocol/DERIVED_rubias_chinook.csv"),
  real("a workbook, 487 bass x 192 SNPs", "onecol/bass_genotype_data.xlsx"),
  ...Object.keys(writers).map((format) => simulated(format, 5000, 300)),
  simulated("VCF", 5000, 300, true),
  simulated("two columns", 50_000, 300),
  simulated("two columns", 1000, 50_000),
  simulated("Genepop", 1000, 50_000),
  simulated("VCF", 1000, 50_000),
];
