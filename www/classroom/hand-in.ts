// A student's work, as kept in the browser and as handed in. It holds answers, never marks.

import { Fault } from "./source.ts";

const FORMAT = "riffle-hand-in";
export const LONGEST_NAME = 80;
export const LONGEST_ANSWER = 2000;

export interface Work {
  /** The variant that was answered, only so that marking can tell if the exercise has changed since. */
  variant: string;
  /** Each step's tries in order; for a written step, its text. */
  answers: Map<string, string[]>;
}

export interface HandIn {
  student: string;
  name: string;
  /** When it was written, in ISO 8601. */
  saved: string;
  exercises: Map<string, Work>;
}

export function writeHandIn(handIn: HandIn): string {
  const plain = (_: string, value: unknown): unknown => (value instanceof Map ? Object.fromEntries(value) : value);
  return `${JSON.stringify({ [FORMAT]: 1, ...handIn }, plain, 1)}\n`;
}

function damaged(): Fault {
  return new Fault("It is damaged or cut short.");
}

function text(value: unknown, longest = Infinity): string {
  if (typeof value !== "string" || value.length > longest) throw damaged();
  return value;
}

function mapOf<Value>(object: unknown, read: (value: unknown) => Value): Map<string, Value> {
  if (typeof object !== "object" || object === null) throw damaged();
  return new Map(Object.entries(object).map(([key, value]) => [key, read(value)]));
}

function readTries(tries: unknown): string[] {
  if (!Array.isArray(tries)) throw damaged();
  return tries.map((answer) => text(answer, LONGEST_ANSWER));
}

function readWork(work: unknown): Work {
  const { variant, answers } = Object(work);
  return { variant: text(variant), answers: mapOf(answers, readTries) };
}

export function readHandIn(json: string): HandIn {
  if (!json.includes(`"${FORMAT}"`)) throw new Fault("It is not a Riffle hand-in.");
  let file: Record<string, unknown>;
  try {
    file = Object(JSON.parse(json));
  } catch {
    throw damaged();
  }
  const version = file[FORMAT];
  if (version !== 1)
    throw typeof version === "number" && version > 1 ? new Fault("It needs a newer Riffle.") : damaged();
  const [student, saved] = [text(file.student, LONGEST_NAME).trim(), new Date(text(file.saved))];
  if (student === "" || Number.isNaN(saved.getTime())) throw damaged();
  const [name, exercises] = [text(file.name, LONGEST_NAME), mapOf(file.exercises, readWork)];
  return { student, name, saved: saved.toISOString(), exercises };
}
