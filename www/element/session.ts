import { core } from "../engine/core.ts";
import { drive, type Outcome, type Progress, RiffleError } from "../engine/driver.ts";
import type { Bindings } from "../engine/instance.ts";
import type { Offer, Report, Values } from "../engine/types.ts";

/** How long a new request lets the one before it try for a first figure. */
const GRACE_MS = 120;

export interface Listener {
  onChange(): void;
  onResult(outcome: Outcome, bindings: Bindings): void;
  onError(error: RiffleError): void;
}

/** The runs of one element. Only the newest can change what is shown, and a failure keeps the last good result. */
export class Session {
  bindings: Bindings | undefined;
  /** The last finished run, with what it was run on. */
  finished: (Outcome & { values: Values }) | undefined;
  preview: Report | undefined;
  progress: Progress | undefined;
  error: RiffleError | undefined;
  offers: Offer[] = [];
  isCancelled = false;
  #listener: Listener;
  #controller: AbortController | undefined;
  #grace: ReturnType<typeof setTimeout> | undefined;
  #next: (() => void) | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  get shown(): Report | undefined {
    return this.preview ?? this.finished?.report;
  }

  /** A slider sends requests faster than they can be drawn: cancelling each at once would draw none. */
  request(view: string, values: Promise<Values>): void {
    values.catch(() => {});
    this.#next = () => this.#run(view, values);
    if (!this.#grace) this.#startNext();
  }

  #startNext(): void {
    clearTimeout(this.#grace);
    const next = this.#next;
    this.#grace = this.#next = undefined;
    next?.();
  }

  async #run(view: string, pending: Promise<Values>): Promise<void> {
    this.#controller?.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#grace = setTimeout(() => this.#startNext(), GRACE_MS);
    this.#set({ progress: { stage: "", fraction: 0 }, isCancelled: false });
    core().then(
      (bindings) => this.bindings ?? this.#set({ bindings }),
      () => {},
    );
    try {
      const values = await pending;
      const outcome = await drive(view, values, {
        signal,
        onProgress: (progress) => signal.aborted || this.#set({ progress }),
        onPreview: (preview) => {
          if (signal.aborted) return;
          this.#set({ preview, error: undefined });
          this.#startNext();
        },
      });
      const bindings = await core();
      signal.throwIfAborted();
      this.#set({ bindings, finished: { ...outcome, values }, offers: outcome.offers, error: undefined });
      if (!this.#next) this.#listener.onResult(outcome, bindings);
    } catch (thrown) {
      if (signal.aborted) return;
      const error = thrown instanceof RiffleError ? thrown : new RiffleError(`Riffle could not run here: ${thrown}`);
      // A refusal before the file was read offers nothing, and must not empty the menus.
      const kept = this.offers.filter((old) => !error.offers.some((offer) => offer.parameter === old.parameter));
      this.#set({ error, offers: [...kept, ...error.offers] });
      if (!this.#next) this.#listener.onError(error);
    }
    this.#set({ preview: undefined, progress: undefined });
    this.#startNext();
  }

  #set(changes: Partial<Session>): void {
    Object.assign(this, changes);
    this.#listener.onChange();
  }

  cancel(): void {
    this.#next = undefined;
    this.#startNext();
    this.#controller?.abort();
    this.#set({ isCancelled: this.progress !== undefined, preview: undefined, progress: undefined });
  }

  clear(): void {
    this.cancel();
    this.#set({ finished: undefined, error: undefined, offers: [], isCancelled: false });
  }
}
