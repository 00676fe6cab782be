// The one driver of a run, for workers, the page itself and Node.

import { transfer } from "comlink";
import { fileName } from "./catalogue.ts";
import { Crew } from "./crew.ts";
import { defaultWorkers, hostSeat, type Seat } from "./pool.ts";
import type { Given, Offer, Report, Slice, Values } from "./types.ts";

export interface Progress {
  stage: string;
  fraction: number;
}

export interface DriveOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  onPreview?: (report: Report) => void;
  workers?: number | undefined;
}

export interface Outcome {
  report: Report;
  parameters: Record<string, unknown>;
  offers: Offer[];
}

/** A refusal of the input, with the parameter to change if there is one. */
export class RiffleError extends Error {
  override name = "RiffleError";
  parameter: string | undefined;
  offers: Offer[];

  constructor(message: string, parameter?: string | null, offers: Offer[] = []) {
    super(message);
    this.parameter = parameter ?? undefined;
    this.offers = offers;
  }
}

const SLICE_MS = 20;
const PREVIEW_EVERY_MS = 150;
/** A run shorter than this is over before helpers would pay. */
const ALONE_MS = 40;
/** A host that is still busy this long after its only run was cancelled is replaced. */
const PATIENCE_MS = 1500;
export const MAX_FILE_BYTES = 500e6;

let runs = 0;

async function give([name, value]: [string, string | Blob]): Promise<Given> {
  if (typeof value === "string") return { name, text: value, bytes: null };
  const text = fileName(value, name);
  if (value.size > MAX_FILE_BYTES)
    throw new RiffleError(`${text} is over the limit of ${MAX_FILE_BYTES / 1e6} MB.`, name);
  const buffer = await value.arrayBuffer().catch(() => {
    throw new RiffleError(`${text} could not be read. If it has changed since you chose it, choose it again.`, name);
  });
  return { name, text, bytes: new Uint8Array(buffer) };
}

async function work(id: number, host: Seat, crew: Crew, options: DriveOptions): Promise<Slice> {
  const { signal, onProgress, onPreview, workers = defaultWorkers } = options;
  const started = performance.now();
  let previewDue = started;
  let taskMs = Number.POSITIVE_INFINITY;
  let slice: Slice | undefined;
  while (!slice?.report && !slice?.refusal) {
    const returned = await crew.collect(slice?.waiting ?? false);
    signal?.throwIfAborted();
    const before = performance.now();
    const helpers = before - started > ALONE_MS ? workers - 1 : 0;
    const wantsPreview = onPreview !== undefined && before >= previewDue;
    const order = { returned, milliseconds: SLICE_MS, wantsPreview, round: helpers ? slice?.status.round : undefined };
    const last: Slice | undefined = slice;
    slice = await host.call((station) => station.advance(id, order));
    signal?.throwIfAborted();
    const now = performance.now();
    // Until this task has been timed, a loan is a few inputs.
    if (slice.status.task !== last?.status.task) taskMs = 8;
    else if (slice.steps > 0) taskMs = (now - before + 0.1) / slice.steps;
    await crew.lend(slice.status, helpers, taskMs);
    signal?.throwIfAborted();
    onProgress?.({ stage: slice.stage, fraction: slice.report ? 1 : slice.fraction });
    if (slice.preview) {
      onPreview?.(slice.preview);
      previewDue = now + Math.max(PREVIEW_EVERY_MS, (now - started) / 4);
    }
  }
  return slice;
}

async function complete(view: string, values: Values, options: DriveOptions): Promise<Outcome> {
  const [host, given] = await Promise.all([hostSeat(), Promise.all(Object.entries(values).map(give))]);
  options.signal?.throwIfAborted();
  const id = ++runs;
  const crew = new Crew(id, host);
  let abortedFor = 0;
  // This timer also keeps Node alive while the run only waits for helpers.
  const watch = setInterval(() => {
    abortedFor += options.signal?.aborted ? 250 : 0;
    if (abortedFor > PATIENCE_MS && host.runs === 1) host.retire(options.signal?.reason);
  }, 250);
  host.runs += 1;
  try {
    const bytes = given.flatMap((item) => item.bytes?.buffer ?? []);
    const parameters = await host.call((station) => station.begin(id, view, transfer(given, bytes)));
    const { report, refusal, offers } = await work(id, host, crew, options);
    if (!report) throw new RiffleError(refusal?.message ?? "", refusal?.parameter, offers);
    return { report, offers, parameters: Object.fromEntries(parameters ?? []) };
  } catch (error) {
    if (!host.isBroken && !crew.hasFailed) throw error;
    const message =
      "The computation stopped, most likely for want of memory. Try again with less data or smaller settings.";
    throw Object.assign(new RiffleError(message), { cause: error });
  } finally {
    host.runs -= 1;
    clearInterval(watch);
    crew.dismiss();
  }
}

/** Runs a view to its end. Cancelling rejects at once; the work stops at the end of its slice. */
export function drive(view: string, values: Values, options: DriveOptions = {}): Promise<Outcome> {
  const { signal } = options;
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    complete(view, values, options)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", onAbort));
  });
}
