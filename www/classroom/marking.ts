// Marks a class's hand-ins from their answers alone.

import { type Exercise, isMarked, type Question, type TextFile } from "./exercise.ts";
import { messageOf, type Refused } from "./files.ts";
import { type HandIn, readHandIn, type Work } from "./hand-in.ts";
import { type Standing, standing } from "./judge.ts";
import { cached, studentCode, Variant } from "./variant.ts";

export interface Student extends HandIn {
  files: string[];
  notes: string[];
}

interface Roll {
  students: Student[];
  refused: Refused[];
}

/** One student from all their files. For each exercise, the latest file that has it counts. */
function merge(files: (HandIn & { file: string })[]): Student {
  const inOrder = files.toSorted(
    (one, other) => one.saved.localeCompare(other.saved) || one.file.localeCompare(other.file),
  );
  const names = new Set(inOrder.map(({ name }) => name).filter(Boolean));
  const notes = [
    files.length > 1 ? `${files.length} files; the latest work on each exercise counts.` : "",
    names.size > 1 ? `This ID was used under several names: ${[...names].join("; ")}.` : "",
  ];
  return {
    student: inOrder.at(-1)?.student ?? "",
    name: [...names].at(-1) ?? "",
    saved: inOrder.at(-1)?.saved ?? "",
    exercises: new Map(inOrder.flatMap(({ exercises }) => [...exercises])),
    files: inOrder.map(({ file }) => file),
    notes: notes.filter(Boolean),
  };
}

/** The students in these files, in the order of their IDs. */
export function takeRoll(files: (TextFile | Refused)[]): Roll {
  const byCode = new Map<string, (HandIn & { file: string })[]>();
  const refused: Refused[] = [];
  for (const file of files) {
    try {
      if ("reason" in file) throw file.reason;
      const handIn = readHandIn(file.text);
      cached(byCode, studentCode(handIn.student), () => []).push({ ...handIn, file: file.name });
    } catch (error) {
      refused.push({ name: file.name, reason: messageOf(error) });
    }
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  return {
    students: [...byCode].sort(([one], [other]) => compare(one, other)).map(([, files]) => merge(files)),
    refused,
  };
}

/** One student's work on one exercise, judged. */
interface Script {
  answers: Work["answers"];
  standings: Map<Question, Standing>;
  mark: number;
}

export interface Marked {
  exercise: Exercise;
  scripts: Map<Student, Script>;
  /** For students whose mark needs a look. */
  notes: Map<Student, string>;
}

export async function judgeWork(variant: Variant, answers: Work["answers"]): Promise<Script> {
  const standings = new Map<Question, Standing>();
  let mark = 0;
  for (const step of variant.exercise.steps) {
    if (step.kind === "show" || step.kind === "explain") continue;
    const reached = await standing(variant, step, answers.get(step.id) ?? []);
    standings.set(step, reached);
    mark += isMarked(step) ? reached.mark : 0;
  }
  return { answers, standings, mark };
}

/** `onEach` is called after each student, and can throw to stop. */
export async function markExercise(exercise: Exercise, students: Student[], onEach: () => unknown): Promise<Marked> {
  const marked: Marked = { exercise, scripts: new Map(), notes: new Map() };
  for (const student of students) {
    const work = student.exercises.get(exercise.id);
    try {
      if (!work) continue;
      const variant = new Variant(exercise, student.student);
      marked.scripts.set(student, await judgeWork(variant, work.answers));
      if (work.variant !== variant.label)
        marked.notes.set(
          student,
          `${exercise.id} was answered for another variant: the ID or the exercise has changed.`,
        );
    } catch (error) {
      marked.notes.set(student, `${exercise.id} could not be marked. ${messageOf(error)}`);
    } finally {
      await onEach();
    }
  }
  return marked;
}

/** Whether every question is settled, and every explanation written. */
export function isFinished({ steps }: Exercise, { answers, standings }: Script): boolean {
  const isWritten = steps.every(({ kind, id }) => kind !== "explain" || answers.get(id)?.[0]?.trim());
  return isWritten && [...standings.values()].every(({ triesLeft }) => triesLeft === 0);
}
