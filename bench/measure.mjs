// Times one case by one route, and prints the figures as JSON: `measure.mjs FILE INDEX ROUTE`.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../scripts/shell.mjs";

const MOST_RUNS = 9;
const BUDGET_MS = 2500;

const [file, index, route] = process.argv.slice(2);
/** @type {import("./case.mjs").Case} */
const { view, parameters } = (await import(`./cases/${file}`)).cases[Number(index)];
const given = await parameters();
const folder = mkdtempSync(join(tmpdir(), "riffle-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The parameters as text, with each file written out. */
async function onDisk() {
  const entries = Object.entries(given ?? {}).map(async ([name, value]) => {
    if (!(value instanceof Blob)) return { name, text: String(value), isFile: false };
    writeFileSync(join(folder, name), new Uint8Array(await value.arrayBuffer()));
    return { name, text: join(folder, name), isFile: true };
  });
  return Promise.all(entries);
}

/**
 * @param {number} workers
 * @param {number} repeat
 */
async function inNode(workers, repeat) {
  // A new copy of the module has read no file yet. Without files one copy serves, as under a slider.
  const hasFiles = Object.values(given ?? {}).some((value) => value instanceof Blob);
  const { run } = await import(`../dist/riffle.mjs?${hasFiles ? repeat : 0}`);
  await run("").catch(() => {});
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  await run(view, given, { workers });
  const { user, system } = process.cpuUsage(cpu);
  return { wall: performance.now() - started, cpu: (user + system) / 1000 };
}

async function native() {
  const settings = (await onDisk()).map(({ name, text, isFile }) => `${name}=${isFile ? "@" : ""}${text}`);
  const cargo = ["run", "--quiet", "--release", "--example", "run", "--", view, ...settings];
  return {
    wall: Number(/in ([\d.]+) ms\s*$/.exec(execFileSync("cargo", cargo, { cwd: root }).toString())?.[1]),
    cpu: 0,
  };
}

async function inPage() {
  const { timeInPage } = await import("./page.mjs");
  return { wall: await timeInPage(view, await onDisk()), cpu: 0 };
}

/** @type {Record<string, (repeat: number) => Promise<{ wall: number, cpu: number }>>} */
const routes = {
  thread: (repeat) => inNode(1, repeat),
  workers: (repeat) => inNode(availableParallelism(), repeat),
  page: inPage,
  native,
};

const runs = [];
let megabytes = 0;
for (const started = performance.now(); given && runs.length < MOST_RUNS && performance.now() - started < BUDGET_MS; ) {
  runs.push(await routes[route ?? ""]?.(runs.length));
  megabytes ||= process.resourceUsage().maxRSS / 1024;
}
/** @param {(number | undefined)[]} values */
const median = (values) => values.toSorted((a = 0, b = 0) => a - b)[Math.floor(values.length / 2)];
const figures = {
  first: runs[0]?.wall,
  median: median(runs.map((run) => run?.wall)),
  cpu: median(runs.map((run) => run?.cpu)),
  megabytes,
};
console.log(JSON.stringify(given ? figures : null));
