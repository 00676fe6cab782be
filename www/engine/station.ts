import { transfer } from "comlink";
import type { Bindings } from "./instance.ts";
import type { Given, Loan, Report, Slice } from "./types.ts";

export interface Order {
  /** Outputs of lent tasks. */
  returned: Uint8Array[];
  milliseconds: number;
  wantsPreview: boolean;
  /** The slice ends if another round than this begins. */
  round: number | undefined;
}

function buffers(report: Report | null): ArrayBuffer[] {
  return report ? [...report.figures, ...report.tables].map((packed) => packed.bytes.buffer) : [];
}

/** Marks a loan's bytes to be moved to another thread, not copied. */
export function handOver(loan: Loan): Loan {
  const [task, inputs] = loan;
  return transfer(loan, task ? [task[1].buffer, inputs.buffer] : [inputs.buffer]);
}

/** One instance's work, in a worker or on the calling thread: its own runs, and others' tasks. */
export class Station {
  #bindings: Bindings;
  #runs = new Map<number, InstanceType<Bindings["Run"]>>();
  #borrowers = new Map<number, InstanceType<Bindings["Borrower"]>>();

  constructor(bindings: Bindings) {
    this.#bindings = bindings;
  }

  /** Starts a run, and gives its checked parameters. */
  begin(id: number, view: string, given: Given[]): [string, unknown][] | null {
    const run = new this.#bindings.Run(view, given);
    // Rust has its own copy, and a busy worker may not collect this one for a long time.
    for (const { bytes } of given) bytes?.buffer.transfer?.(0);
    this.#runs.set(id, run);
    return run.parameters;
  }

  advance(id: number, order: Order): Slice {
    const run = this.#runs.get(id);
    for (const outputs of order.returned) run?.accept(outputs);
    const slice: Slice = run?.advance(order.milliseconds, order.wantsPreview, order.round);
    return transfer(slice, buffers(slice.report ?? slice.preview));
  }

  lend(id: number, count: number, withTask: boolean): Loan | null {
    const loan: Loan | null = this.#runs.get(id)?.lend(count, withTask);
    return loan && handOver(loan);
  }

  borrow(id: number, [task, inputs]: Loan): Uint8Array | undefined {
    if (task) {
      this.#borrowers.get(id)?.free();
      this.#borrowers.set(id, new this.#bindings.Borrower(...task));
    }
    const outputs = this.#borrowers.get(id)?.run(inputs);
    return outputs && transfer(outputs, [outputs.buffer]);
  }

  end(id: number): void {
    for (const held of [this.#runs, this.#borrowers]) {
      held.get(id)?.free();
      held.delete(id);
    }
  }
}
