// `npm run bench [-- WORDS] [--peers] [--large] [--page] [--native] [--workers]`: times the cases whose names
// hold every word. docs/performance.md has the method.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("./case.mjs").Setting} Setting */

const words = process.argv.slice(2).filter((word) => !word.startsWith("--"));
/** @param {string} flag */
const wants = (flag) => process.argv.includes(`--${flag}`);

const folder = mkdtempSync(join(tmpdir(), "riffle-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/**
 * @param {[string, unknown]} parameter
 * @returns {Promise<Setting>}
 */
async function onDisk([name, value]) {
  if (!(value instanceof Blob)) return { name, text: String(value), isFile: false };
  writeFileSync(join(folder, name), new Uint8Array(await value.arrayBuffer()));
  return { name, text: join(folder, name), isFile: true };
}

/**
 * Each measurement has a process of its own, so that its peak memory is its own.
 * @param {string} route
 * @param {string} view
 * @param {Setting[]} settings
 * @returns {{ first: number, median: number, megabytes: number, refusal?: string }}
 */
function measure(route, view, settings) {
  const command = [fileURLToPath(new URL("measure.mjs", import.meta.url)), route, view, JSON.stringify(settings)];
  return JSON.parse(execFileSync(process.execPath, command, { stdio: ["ignore", "pipe", 2] }).toString());
}

/** @param {number} milliseconds */
const time = (milliseconds) =>
  milliseconds < 1000 ? `${milliseconds.toFixed(0)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
/** @param {ReturnType<typeof measure>} figures */
const cell = ({ median, megabytes, refusal }) =>
  `${refusal ? "refused in " : ""}${time(median)}${megabytes ? `, ${megabytes.toFixed(0)} MB` : ""}`;

const routes = ["workers", "page", "native"].filter(wants);
const heads = ["Case", "wasm, one thread", "first run", ...routes, ...(wants("peers") ? ["peer", "ratio"] : [])];
console.log(`| ${heads.join(" | ")} |\n${"|---".repeat(heads.length)}|`);
for (const file of readdirSync(new URL("cases", import.meta.url))) {
  /** @type {{ cases: import("./case.mjs").Case[] }} */
  const { cases } = await import(`./cases/${file}`);
  for (const { name, view, parameters, peer, isLarge } of cases) {
    if ((isLarge && !wants("large")) || (!peer && wants("peers"))) continue;
    const given = words.every((word) => `${file} ${name}`.includes(word)) && (await parameters());
    if (!given) continue;
    const settings = await Promise.all(Object.entries(given).map(onDisk));
    const wasm = measure("thread", view, settings);
    const cells = [name, cell(wasm), time(wasm.first), ...routes.map((route) => cell(measure(route, view, settings)))];
    const seconds = wants("peers") && peer?.seconds();
    if (seconds)
      cells.push(`${peer?.name}: ${time(seconds * 1000)}`, `${((seconds * 1000) / wasm.median).toFixed(0)}×`);
    console.log(`| ${cells.join(" | ")} |`);
  }
}
