// Times one case by one route, and prints the figures as JSON: `measure.mjs ROUTE VIEW SETTINGS`.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { root } from "../scripts/shell.mjs";

/** @typedef {import("./case.mjs").Timing} Timing */

const MOST_RUNS = 9;
const BUDGET_MS = 4000;

const [route = "", view = "", json = ""] = process.argv.slice(2);
/** @type {import("./case.mjs").Setting[]} */
const settings = JSON.parse(json);

/**
 * @param {number} workers
 * @param {number} repeat
 * @returns {Promise<Timing>}
 */
async function inNode(workers, repeat) {
  // A new copy of the module has read no file yet. Without files one copy serves, as under a slider, and a new
  // seed keeps it from remembering the result.
  const hasFiles = settings.some(({ isFile }) => isFile);
  /** @type {{ run(view: string, parameters?: object, options?: object): Promise<unknown>, views: import("../www/engine/types.ts").View[] }} */
  const { run, views } = await import(`../dist/riffle.mjs?${hasFiles ? repeat : 0}`);
  const isSeeded = views.find(({ name }) => name === view)?.parameters.some(({ name }) => name === "seed");
  await run("").catch(() => {});
  const given = settings.map(({ name, text, isFile }) => [name, isFile ? new File([readFileSync(text)], name) : text]);
  if (isSeeded && !hasFiles) given.push(["seed", String(1 + repeat)]);
  const started = performance.now();
  const refusal = await run(view, Object.fromEntries(given), { workers }).then(() => undefined, String);
  return { milliseconds: performance.now() - started, megabytes: process.resourceUsage().maxRSS / 1024, refusal };
}

/** @returns {Timing} */
function native() {
  const given = settings.map(({ name, text, isFile }) => `${name}=${isFile ? "@" : ""}${text}`);
  const cargo = ["run", "--quiet", "--release", "--example", "run", "--", view, ...given];
  const { status, stderr } = spawnSync("cargo", cargo, { cwd: root, encoding: "utf8" });
  return { milliseconds: Number(/Took ([\d.]+) ms/.exec(stderr)?.[1]), refusal: status === 0 ? undefined : stderr };
}

/** @type {Record<string, (repeat: number) => Timing | Promise<Timing>>} */
const routes = {
  thread: (repeat) => inNode(1, repeat),
  workers: (repeat) => inNode(availableParallelism(), repeat),
  page: async () => (await import("./page.mjs")).timeInPage(view, settings),
  native,
};

/** @type {Timing[]} */
const runs = [];
for (const started = performance.now(); runs.length < MOST_RUNS && performance.now() - started < BUDGET_MS; ) {
  runs.push(await (routes[route] ?? native)(runs.length));
}
const times = runs.map((run) => run.milliseconds);
const median = times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) / 2)];
console.log(JSON.stringify({ ...runs[0], first: times[0], median }));
