// What a teacher reads once the hand-ins are marked.

import { outOf, type Question, type Step } from "./exercise.ts";
import type { Marked, Student } from "./marking.ts";

type Cell = string | number | null;

export const UNFORESEEN = "Some other answer";

export function writtenAnswer({ scripts }: Marked, step: Step, student: Student): string {
  return scripts.get(student)?.answers.get(step.id)?.[0]?.trim() ?? "";
}

/** A row for each student. An exercise that they did not start is blank, and counts as nought. */
export function gradebook(students: Student[], marked: Marked[]): { columns: string[]; rows: Cell[][] } {
  const most = marked.reduce((sum, { exercise }) => sum + outOf(exercise), 0);
  const written = marked.flatMap((one) =>
    one.exercise.steps.filter(({ kind }) => kind === "explain").map((step) => ({ one, step })),
  );
  const row = (student: Student): Cell[] => {
    const marks = marked.map(({ scripts }) => scripts.get(student)?.mark ?? null);
    const total = marks.reduce<number>((sum, mark) => sum + (mark ?? 0), 0);
    const percent = most > 0 ? Math.round((1000 * total) / most) / 10 : null;
    return [
      ...[student.student, student.name, total, most, percent, ...marks],
      ...[
        notesOn(student, marked).join(" "),
        `${student.saved.slice(0, 16).replace("T", " ")} UTC`,
        student.files.join("; "),
      ],
      ...written.map(({ one, step }) => writtenAnswer(one, step, student)),
    ];
  };
  const columns = [
    ...["id", "name", "mark", "out_of", "percent", ...marked.map(({ exercise }) => exercise.id)],
    ...["notes", "saved", "files"],
    ...written.map(({ one, step }) => `${one.exercise.id}: ${step.id}`),
  ];
  return { columns, rows: students.map(row) };
}

export function notesOn(student: Student, marked: Marked[]): string[] {
  return [...student.notes, ...marked.flatMap(({ notes }) => notes.get(student) ?? [])];
}

export interface Tally {
  label: string;
  students: number;
  /** How many answered the question. */
  of: number;
}

/** How many students were right at once, and how many made each mistake at some try, commonest first. */
export function tally({ scripts }: Marked, step: Question): { right: Tally; mistakes: Tally[] } {
  const all = [...scripts.values()].map(({ standings }) => standings.get(step)?.verdicts ?? []);
  const tried = all.filter((verdicts) => verdicts.length > 0);
  const counts = new Map<string | undefined, number>();
  for (const verdicts of tried) {
    const made = new Set(verdicts.filter(({ isRight }) => !isRight).map(({ mistake }) => mistake));
    for (const mistake of made) counts.set(mistake, (counts.get(mistake) ?? 0) + 1);
  }
  const inWords = (mistake: string | undefined): string | undefined =>
    step.kind === "number" ? mistake : step.choices.find(({ id }) => id === mistake)?.say.blank;
  const of = tried.length;
  const mistakes = [...counts].map(([mistake, students]) => ({ label: inWords(mistake) ?? UNFORESEEN, students, of }));
  const label = step.kind === "predict" ? "Predicted rightly" : "Right at the first try";
  return {
    right: { label, students: tried.filter(([first]) => first?.isRight).length, of },
    mistakes: mistakes.sort((one, other) => other.students - one.students),
  };
}
