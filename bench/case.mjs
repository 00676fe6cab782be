// What a benchmark case is. Each file in cases/ exports `cases`.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {string} view
 * @property {() => Record<string, unknown> | undefined | Promise<Record<string, unknown> | undefined>} parameters
 *   Nothing skips the case, as when its files are not there.
 * @property {Peer} [peer]
 * @property {boolean} [isLarge] Run only with --large.
 *
 * @typedef {{ name: string, text: string, isFile: boolean }} Setting A parameter's text, or its file's path.
 * @typedef {{ milliseconds: number, megabytes?: number, refusal?: string | undefined }} Timing
 *
 * @typedef {object} Peer
 * @property {string} name
 * @property {() => number | undefined} seconds Nothing if the peer was not given.
 */

/**
 * A path within the folder of reference material, RIFFLE_SHARED.
 * @param {string} path
 * @returns {string | undefined}
 */
export function sharedPath(path) {
  const whole = join(process.env.RIFFLE_SHARED ?? "", path);
  return process.env.RIFFLE_SHARED && existsSync(whole) ? whole : undefined;
}

/**
 * @param {string} path
 * @returns {File | undefined}
 */
export function sharedFile(path) {
  const whole = sharedPath(path);
  return whole ? new File([readFileSync(whole)], basename(whole)) : undefined;
}

/**
 * The CPU seconds that R takes over `timed`, after `setUp`.
 * @param {string} setUp
 * @param {string} timed
 * @returns {number}
 */
export function secondsInR(setUp, timed) {
  const script = `${setUp}; t <- system.time(capture.output({${timed}})); cat("\\n", t[[1]] + t[[2]])`;
  const printed = execFileSync("Rscript", ["-e", script], { stdio: ["ignore", "pipe", "ignore"] });
  return Number(printed.toString().trim().split(/\s/).at(-1));
}

/**
 * rubias, from the R library RIFFLE_RUBIAS, on the Chinook files as `baseline` and `mixture`.
 * @param {string} call
 * @returns {Peer}
 */
export function rubias(call) {
  const seconds = () => {
    const [baseline, mixture] = ["", "_mix"].map((end) => sharedPath(`data/twocol/DERIVED_rubias_chinook${end}.csv`));
    if (!process.env.RIFFLE_RUBIAS || !baseline) return undefined;
    const setUp = [
      `library(rubias, lib.loc = ${JSON.stringify(process.env.RIFFLE_RUBIAS)})`,
      `baseline <- read.csv(${JSON.stringify(baseline)})`,
      `mixture <- read.csv(${JSON.stringify(mixture)}, colClasses = c(repunit = "character"))`,
    ];
    return secondsInR(setUp.join("; "), `result <- ${call}`);
  };
  return { name: "rubias", seconds };
}
