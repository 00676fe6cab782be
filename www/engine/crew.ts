import { helperSeats, type Seat } from "./pool.ts";
import { handOver } from "./station.ts";
import type { Status } from "./types.ts";

/** Short enough to cancel promptly, long enough that messages cost little. */
const LOAN_MS = 25;
/** Some wait their turn, so that a helper is not idle while the host finishes a slice. */
const LOANS_EACH = 3;
/** Each helper holds several copies of a task, so a very large one goes to fewer of them. */
const SHARED_BYTES = 30e6;

interface Account {
  /** The task that the helper holds. */
  task: number;
  loans: number;
  tasks: number;
}

/** The helpers of one run, and the tasks they have been lent. */
export class Crew {
  #id: number;
  #host: Seat;
  #accounts = new Map<Seat, Account>();
  #taskBytes = 0;
  #returned: Uint8Array[] = [];
  #failure: { error: unknown } | undefined;
  #wake: () => void = () => {};

  constructor(id: number, host: Seat) {
    this.#id = id;
    this.#host = host;
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  /** Gives each of up to `size` helpers its share of the queued tasks. The host keeps at least one. */
  async lend({ task, queued, lends }: Status, size: number, taskMs: number): Promise<void> {
    const seats = lends && queued > 1 ? helperSeats(size) : [];
    const lent = [...this.#accounts.values()].reduce((sum, account) => sum + account.tasks, 0);
    const share = Math.ceil((queued + lent) / (seats.length + 1));
    let left = queued - 1;
    for (let turn = 0; turn < LOANS_EACH; turn++) {
      for (const [place, seat] of seats.entries()) {
        const account = this.#accounts.get(seat) ?? { task: 0, loans: 0, tasks: 0 };
        this.#accounts.set(seat, account);
        const count = Math.min(Math.ceil(LOAN_MS / taskMs), share - account.tasks, left);
        if (count < 1 || account.loans >= LOANS_EACH || place * this.#taskBytes > SHARED_BYTES) continue;
        const loan = await this.#host.call((station) => station.lend(this.#id, count, account.task !== task));
        if (!loan) return;
        this.#taskBytes = loan[0]?.[1].length ?? this.#taskBytes;
        left -= count;
        Object.assign(account, { task, loans: account.loans + 1, tasks: account.tasks + count });
        seat
          .call((station) => station.borrow(this.#id, handOver(loan)))
          .then(
            (outputs) => outputs && this.#returned.push(outputs),
            (error) => {
              this.#failure = { error };
            },
          )
          .then(() => {
            account.loans -= 1;
            account.tasks -= count;
            this.#wake();
          });
      }
    }
  }

  /** The outputs that have come back, waiting for some if asked to. */
  async collect(waits: boolean): Promise<Uint8Array[]> {
    if (waits && this.#returned.length === 0 && !this.#failure) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    if (this.#failure) throw this.#failure.error;
    return this.#returned.splice(0);
  }

  dismiss(): void {
    for (const seat of [this.#host, ...this.#accounts.keys()]) {
      seat.call((station) => station.end(this.#id)).catch(() => {});
    }
  }
}
