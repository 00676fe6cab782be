// One student's version of an exercise, and what the engine computes for it.

import { core } from "../engine/core.ts";
import { drive, type Outcome, RiffleError } from "../engine/driver.ts";
import { toResult } from "../engine/result.ts";
import type { Values } from "../engine/types.ts";
import type { Row } from "../package.d.ts";
import type { Exercise, Lookup, Run, Settings } from "./exercise.ts";
import { exact, type Formula, type Value } from "./formula.ts";
import { ANSWER } from "./read-exercise.ts";
import { listed } from "./source.ts";

/** An ID as it is compared: " AB 12" and "ab12" are one student. */
export function studentCode(id: string): string {
  return id.normalize("NFKC").toLowerCase().replace(/\s/g, "");
}

/** FNV-1a with MurmurHash3's finaliser. Saved hand-ins are marked by it, so it can never change. */
function hash(text: string): number {
  let state = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) state = Math.imul(state ^ byte, 0x01000193);
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

export function cached<Key, Kept>(
  cache: { get(key: Key): Kept | undefined; set(key: Key, kept: Kept): unknown },
  key: Key,
  make: () => Kept,
): Kept {
  const kept = cache.get(key) ?? make();
  cache.set(key, kept);
  return kept;
}

/** Students with the same settings share a run, so marking a class costs little more than its distinct scenarios. */
const outcomes = new WeakMap<Exercise, Map<string, Promise<Outcome & { tables: Record<string, Row[]> }>>>();

export class Variant {
  readonly exercise: Exercise;
  readonly student: string;
  /** What the student was dealt from each list of variants. */
  readonly dealt: Map<string, Value>;
  #known = new Map<string, Promise<Value>>();

  constructor(exercise: Exercise, student: string) {
    this.exercise = exercise;
    this.student = student;
    const deal = (name: string, options: Value[]): Value => options[this.draw(name) % options.length] ?? "";
    this.dealt = new Map([...exercise.variants].map(([name, options]) => [name, deal(name, options)]));
    for (const [name, value] of this.dealt) this.#known.set(name, Promise.resolve(value));
  }

  /** A number fixed by the student, the exercise and `name` alone, so that other edits to the file cannot move it. */
  draw(name: string): number {
    return hash(`${studentCode(this.student)}\n${this.exercise.id}\n${name}`);
  }

  /** What was dealt, such as "fst 0.03, size 5". */
  get label(): string {
    const pairs = [...this.dealt].map(([name, value]) => `${name} ${typeof value === "string" ? value : value.value}`);
    return pairs.sort().join(", ");
  }

  /** The same variant, in which formulas can read an answer. */
  answering(answer: number): Variant {
    const variant = new Variant(this.exercise, this.student);
    variant.#known.set(ANSWER, Promise.resolve(exact(answer)));
    return variant;
  }

  async evaluate<Result>(formula: Formula<Result>): Promise<Result> {
    const known = new Map<string, Value>();
    for (const name of formula.names) known.set(name, await cached(this.#known, name, () => this.#compute(name)));
    return formula.evaluate(known);
  }

  async #compute(name: string): Promise<Value> {
    const value = this.exercise.values.get(name);
    if (!value) throw new Error(`${name} is not known`);
    return "run" in value ? this.#lookUp(value) : this.evaluate(value);
  }

  async #fill(settings: Settings): Promise<[name: string, text: string][]> {
    return Promise.all([...settings].map(async ([name, text]) => [name, await this.evaluate(text)]));
  }

  /** A run's parameters, with the data file for each that names one. */
  async parameters(run: Run): Promise<Values> {
    const give = ([name, text]: [string, string]): [string, string | Blob] => {
      const kind = run.view.parameters.find((parameter) => parameter.name === name)?.kind;
      if (kind?.type !== "file" || kind.of.some(({ value }) => value === text)) return [name, text];
      const file = this.exercise.data.find((file) => file.name.toLowerCase() === text.toLowerCase());
      if (!file) throw (run.settings.get(name) ?? run).place.fault(`Add the data file “${text}” too.`);
      return [name, new File([file.text], file.name)];
    };
    return Object.fromEntries((await this.#fill(run.settings)).map(give));
  }

  async outcome(run: Run): Promise<Outcome & { tables: Record<string, Row[]> }> {
    const runs = cached(outcomes, this.exercise, () => new Map());
    const key = JSON.stringify([run.view.name, (await this.#fill(run.settings)).sort()]);
    const compute = async () => {
      const outcome = await drive(run.view.name, await this.parameters(run));
      return { ...outcome, tables: toResult(await core(), outcome).tables };
    };
    try {
      return await cached(runs, key, compute);
    } catch (error) {
      if (!(error instanceof RiffleError)) throw error;
      // Running out of memory is no fault of the settings, and may not happen again.
      if (error.cause) runs.delete(key);
      throw (run.settings.get(error.parameter ?? "") ?? run).place.fault(error.message);
    }
  }

  async #lookUp({ place, run, table, row, column, error }: Lookup): Promise<Value> {
    const { report, tables } = await this.outcome(run);
    const found = report.tables.find(({ name }) => name === table);
    if (!found) throw place.fault(`${run.view.name} has no table “${table}”. It has ${listed(Object.keys(tables))}.`);
    const columns = found.columns.map(([name]) => name);
    const stray = [...row.keys(), column, error].find((name) => name !== undefined && !columns.includes(name));
    if (stray) throw place.fault(`The table “${table}” has no column “${stray}”. It has ${listed(columns)}.`);

    const wanted = await this.#fill(row);
    const matches = (cells: Row): boolean =>
      wanted.every(([name, text]) => cells[name] === Number(text) || String(cells[name]) === text);
    const rows = tables[table]?.filter(matches) ?? [];
    if (column === undefined) return exact(rows.length);
    const which = wanted.map((pair) => pair.join(" ")).join(", ") || "anything";
    const [cells, second] = rows;
    if (!cells || second)
      throw place.fault(`“row” must pick one row of “${table}”, and ${rows.length} match ${which}.`);
    const value = cells[column];
    if (value === null) throw place.fault(`“${column}” is empty for ${which}.`);
    return typeof value === "string" ? value : { value: Number(value), error: error ? Number(cells[error]) : 0 };
  }
}
