// The workers that every run on a page shares.

import workerSource from "riffle:worker";
import { wrap } from "comlink";
import { compile } from "./core.ts";
import { instantiate } from "./instance.ts";
import { Station } from "./station.ts";

type Calls = Pick<Station, keyof Station>;

const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
const isNode = globalThis.process?.versions?.node !== undefined;
const START_LIMIT_MS = 10_000;

export const defaultWorkers: number = Math.min(
  8,
  globalThis.navigator?.hardwareConcurrency ??
    globalThis.process?.getBuiltinModule?.("node:os").availableParallelism() ??
    1,
);

/** A station, wherever it is. After a trap or a crash it is never used again. */
export class Seat {
  isBroken = false;
  /** The runs that it hosts. */
  runs = 0;
  #station: Calls;
  #close: () => void;
  #waiting = new Set<(error: unknown) => void>();

  constructor(station: Calls, close: () => void) {
    this.#station = station;
    this.#close = close;
  }

  call<Result>(use: (station: Calls) => Result): Promise<Result> {
    // A dead worker never answers, so the seat itself rejects what is waiting for it.
    return new Promise((resolve, reject) => {
      if (this.isBroken) throw new Error("the worker has stopped");
      this.#waiting.add(reject);
      (async () => use(this.#station))()
        .then(resolve, (error) => this.retire(error))
        .finally(() => this.#waiting.delete(reject));
    });
  }

  retire(reason: unknown): void {
    this.isBroken = true;
    this.#close();
    for (const reject of this.#waiting) reject(reason);
  }
}

interface Thread {
  postMessage(message: unknown, transfer: Transferable[]): void;
  terminate(): unknown;
}

function startThread(onError: (error: unknown) => void): Thread {
  if (threads) {
    const thread = new threads.Worker(workerSource, { eval: true }).on("error", onError);
    thread.unref();
    return thread as Thread;
  }
  // Only a classic worker from a Blob works from file://, across origins and in a sandboxed frame.
  const worker = new Worker(URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" })));
  worker.addEventListener("error", (event) => onError(event.message));
  return worker;
}

/** A seat in a new worker, or nothing where workers are forbidden. */
function workerSeat(): Promise<Seat | undefined> {
  return new Promise<Seat>((resolve, reject) => {
    let seat: Seat | undefined;
    const thread = startThread((error) => (seat ? seat.retire(error) : reject(error)));
    const { port1, port2 } = new MessageChannel();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onReady = (): void => {
      clearTimeout(timer);
      seat = new Seat(wrap(port1) as unknown as Calls, () => thread.terminate());
      letNodeExit(port1);
      resolve(seat);
    };
    port1.addEventListener("message", onReady, { once: true });
    port1.start();
    letNodeExit(port1);
    compile().then((module) => {
      // Only now, since the module may have been long in coming over the network.
      timer = setTimeout(reject, START_LIMIT_MS);
      letNodeExit(timer);
      thread.postMessage({ module, port: port2 }, [port2]);
    }, reject);
  }).catch(() => undefined);
}

function letNodeExit(...handles: unknown[]): void {
  for (const handle of handles) (handle as { unref?: () => void }).unref?.();
}

async function localSeat(): Promise<Seat> {
  const station = new Station(await instantiate(await compile()));
  const nextTurn = globalThis.setImmediate ?? setTimeout;
  // Each slice waits for a turn of the event loop, so that input and cancelling get through.
  const advance = async (...order: Parameters<Station["advance"]>): Promise<unknown> => {
    await new Promise((resolve) => nextTurn(resolve));
    return station.advance(...order);
  };
  const calls = new Proxy(station, {
    get: (_, name: keyof Calls) => (name === "advance" ? advance : station[name].bind(station)),
  });
  return new Seat(calls, () => {});
}

let host: Promise<Seat> | undefined;
const helpers: { seat?: Seat | undefined }[] = [];

/** The seat that hosts runs, and so keeps the files it has read. Node uses the calling thread. */
export async function hostSeat(): Promise<Seat> {
  host ??= isNode ? localSeat() : workerSeat().then((seat) => seat ?? localSeat());
  const asked = host;
  const seat = await asked;
  if (!seat.isBroken) return seat;
  if (host === asked) host = undefined;
  return hostSeat();
}

/** Up to `count` helpers that are ready now. Those that are not yet are started for later. */
export function helperSeats(count: number): Seat[] {
  for (let index = 0; index < count; index++) {
    if (helpers[index] && !helpers[index]?.seat?.isBroken) continue;
    const place: (typeof helpers)[number] = {};
    helpers[index] = place;
    workerSeat().then((seat) => {
      place.seat = seat;
    });
  }
  return helpers.slice(0, count).flatMap((place) => place.seat ?? []);
}
