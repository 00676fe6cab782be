// `npm run bench [-- WORDS] [--peers] [--large] [--page] [--native] [--workers]`: times the cases whose names
// hold every word. docs/performance.md has the method.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const words = process.argv.slice(2).filter((word) => !word.startsWith("--"));
/** @param {string} flag */
const wants = (flag) => process.argv.includes(`--${flag}`);

/**
 * Each measurement has a process of its own, so that its peak memory is its own.
 * @param {string} file
 * @param {number} index
 * @param {string} route
 * @returns {{ first: number, median: number, cpu: number, megabytes: number } | undefined}
 */
function measure(file, index, route) {
  const script = fileURLToPath(new URL("measure.mjs", import.meta.url));
  const printed = execFileSync(process.execPath, [script, file, String(index), route], {
    stdio: ["ignore", "pipe", 2],
  });
  return JSON.parse(printed.toString()) ?? undefined;
}

/** @param {number | undefined} milliseconds */
const time = (milliseconds) =>
  milliseconds === undefined
    ? ""
    : milliseconds < 1000
      ? `${milliseconds.toFixed(0)} ms`
      : `${(milliseconds / 1000).toFixed(1)} s`;

const routes = ["workers", "page", "native"].filter(wants);
const heads = [
  "Case",
  "wasm, one thread",
  "CPU",
  "first run",
  "peak memory",
  ...routes,
  ...(wants("peers") ? ["peer", "ratio"] : []),
];
console.log(`| ${heads.join(" | ")} |\n${"|---".repeat(heads.length)}|`);
for (const file of readdirSync(new URL("cases", import.meta.url))) {
  /** @type {{ cases: import("./case.mjs").Case[] }} */
  const { cases } = await import(`./cases/${file}`);
  for (const [index, { name, peer, isLarge }] of cases.entries()) {
    if ((isLarge && !wants("large")) || !words.every((word) => `${file} ${name}`.includes(word))) continue;
    const wasm = measure(file, index, "thread");
    if (!wasm) continue;
    const cells = [name, time(wasm.median), time(wasm.cpu), time(wasm.first), `${wasm.megabytes.toFixed(0)} MB`];
    cells.push(...routes.map((route) => time(measure(file, index, route)?.median)));
    const seconds = wants("peers") ? peer?.seconds() : undefined;
    if (seconds)
      cells.push(`${peer?.name}: ${time(seconds * 1000)}`, `${((seconds * 1000) / wasm.median).toFixed(0)}×`);
    console.log(`| ${cells.join(" | ")} |`);
  }
}
