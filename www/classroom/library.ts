// Where exercises come from: Riffle itself, or a teacher's files.

import { exercises as shipped } from "riffle:classroom";
import type { Exercise, TextFile } from "./exercise.ts";
import { readExercise } from "./read-exercise.ts";
import { Fault } from "./source.ts";

/** Over a hundred exercises of the usual length, and a few seconds' reading. */
const MOST_CHARACTERS = 1e6;

let library: Exercise[] | undefined;

/** The exercises that come with Riffle, in teaching order. */
export function builtIn(): Exercise[] {
  library ??= shipped.map((file) => readExercise(file));
  return library;
}

function isExerciseFile({ name, text }: TextFile): boolean {
  return /\.ya?ml$/i.test(name) || /^riffle-exercise\s*:/im.test(text);
}

/** The exercises among a teacher's files. The other files are their data. */
export function readOwn(files: TextFile[]): Exercise[] {
  const data = files.filter((file) => !isExerciseFile(file));
  const sources = files.filter(isExerciseFile);
  if (sources.reduce((sum, { text }) => sum + text.length, 0) > MOST_CHARACTERS)
    throw new Fault("A class's own exercises can come to 1,000,000 characters in all.");
  return sources.map((file) => readExercise(file, data));
}
