// riffle.mjs: the views without a DOM. scripts/declarations.mjs writes its types.

import { exampleValues, toValues } from "./engine/arguments.ts";
import { core } from "./engine/core.ts";
import { drive, RiffleError } from "./engine/driver.ts";
import { toResult } from "./engine/result.ts";
import type { Values } from "./engine/types.ts";
import type { Result, RunOptions } from "./package.d.ts";

export { version } from "riffle:labs";
export { views } from "./engine/catalogue.ts";
export { RiffleError };

const MAX_WORKERS = 64;

export async function run(view: string, parameters: object = {}, options: RunOptions = {}): Promise<Result> {
  const { signal, onProgress, workers } = options;
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= MAX_WORKERS)) {
    throw new RiffleError(`workers must be a whole number from 1 to ${MAX_WORKERS}, not "${workers}".`, "workers");
  }
  const bindings = await core();
  return toResult(bindings, await drive(view, toValues(bindings, view, parameters), { signal, onProgress, workers }));
}

export async function example(view: string): Promise<Values> {
  return exampleValues(await core(), view);
}
