// An exercise, as read from its file. docs/teaching.md describes the format.

import type { View } from "../engine/types.ts";
import type { Formula, Quantity, Template, Value } from "./formula.ts";
import type { Place } from "./source.ts";

export type Settings = Map<string, Template>;

/** A view with its settings. */
export interface Run {
  place: Place;
  name: string;
  view: View;
  settings: Settings;
}

/** One cell of a run's table or, without a column, the number of rows that match. */
export interface Lookup {
  place: Place;
  run: Run;
  table: string;
  row: Settings;
  column: string | undefined;
  /** The column that holds the cell's standard error. */
  error: string | undefined;
}

export interface Choice {
  id: string;
  say: Template;
  feedback: Template;
  right: Formula<Quantity>;
}

/** A number that a student might give: the right one, or a typical mistake. */
export interface Candidate {
  answer: Formula<Quantity>;
  /** Which of the student's answers count as this one. Without it, those that are near enough do. */
  when: Formula<Quantity> | undefined;
  feedback: Template;
}

interface Common {
  id: string;
  title: string;
  text: Template;
}

export interface ShowStep extends Common {
  kind: "show";
  run: Run;
  controls: string;
  figures: string | undefined;
  /** Whether the view's sentence is shown. */
  hasSummary: boolean;
}

export interface ChoiceStep extends Common {
  kind: "predict" | "choose";
  choices: Choice[];
  /** What the printed sheet shows in place of moving the controls. */
  paper: Run[];
}

export interface NumberStep extends Common {
  kind: "number";
  key: Candidate;
  mistakes: Map<string, Candidate>;
  hint: Template;
  within: Formula<Quantity> | undefined;
  unit: string;
  /** If set, only whole numbers in this range are taken. */
  whole: [least: number, most: number] | undefined;
  paper: Run[];
}

export interface ExplainStep extends Common {
  kind: "explain";
  model: Template;
}

export type Question = ChoiceStep | NumberStep;
export type Step = ShowStep | Question | ExplainStep;

export interface TextFile {
  name: string;
  text: string;
}

export interface Exercise {
  id: string;
  title: string;
  minutes: number;
  goal: string;
  story: Template;
  /** What each student is dealt one of. */
  variants: Map<string, Value[]>;
  values: Map<string, Formula | Lookup>;
  steps: Step[];
  source: TextFile;
  /** The data files that its settings can name. */
  data: TextFile[];
}

export function isMarked(step: Step): step is Question {
  return step.kind === "choose" || step.kind === "number";
}

export function outOf(exercise: Exercise): number {
  return exercise.steps.filter(isMarked).length;
}
