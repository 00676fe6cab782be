// Who is working here, and their answers.

import { save } from "../element/save.ts";
import { store, stored } from "../site/storage.ts";
import { type HandIn, readHandIn, type Work, writeHandIn } from "./hand-in.ts";
import { studentCode, type Variant } from "./variant.ts";

const STUDENT_KEY = "riffle-student";

function workKey(student: string): string {
  return `riffle-work ${studentCode(student)}`;
}

/** Read afresh each time, so that two tabs do not overwrite each other. */
export function workOf(student: string): HandIn {
  try {
    return readHandIn(stored(workKey(student)) ?? "");
  } catch {
    return { student, name: "", saved: "", exercises: new Map() };
  }
}

function stamped(handIn: HandIn): string {
  return writeHandIn({ ...handIn, saved: new Date().toISOString() });
}

function change(student: string, edit: (handIn: HandIn) => void): void {
  const handIn = workOf(student);
  edit(handIn);
  store(workKey(student), stamped(handIn));
}

/** The ID of whoever last started here; empty if nobody has. */
export function currentStudent(): string {
  return stored(STUDENT_KEY) ?? "";
}

export function signIn(student: string, name: string): void {
  store(STUDENT_KEY, student);
  change(student, (handIn) => Object.assign(handIn, { student, name: name || handIn.name }));
}

export function signOut(): void {
  store(STUDENT_KEY, "");
}

export function answersOf({ student, exercise }: Variant): Work["answers"] {
  return workOf(student).exercises.get(exercise.id)?.answers ?? new Map();
}

export function record(variant: Variant, step: string, tries: string[]): void {
  const answers = answersOf(variant).set(step, tries);
  change(variant.student, ({ exercises }) => exercises.set(variant.exercise.id, { variant: variant.label, answers }));
}

/** How far some work has got: by the steps answered, then by how much was typed. */
function extent(work: Work | undefined): number {
  const answers = [...(work?.answers.values() ?? [])];
  return answers.length * 1e6 + answers.flat().join("").length;
}

/** Takes in a hand-in file. Each exercise keeps whichever work is further on, so an old file undoes nothing. */
export function restore(file: HandIn): void {
  signIn(file.student, file.name);
  change(file.student, ({ exercises }) => {
    for (const [id, work] of file.exercises) if (extent(work) >= extent(exercises.get(id))) exercises.set(id, work);
  });
}

export function saveHandIn(student: string): void {
  const name = `riffle-${studentCode(student).replace(/[^\p{L}\p{N}-]+/gu, "_")}.json`;
  save(new Blob([stamped(workOf(student))], { type: "application/json" }), name);
}
