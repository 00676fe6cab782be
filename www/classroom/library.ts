// Where exercises come from: Riffle itself, or a teacher's files.

import { exercises as shipped } from "riffle:classroom";
import type { Exercise, TextFile } from "./exercise.ts";
import { readExercise } from "./read-exercise.ts";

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
  return files.filter(isExerciseFile).map((file) => readExercise(file, data));
}
