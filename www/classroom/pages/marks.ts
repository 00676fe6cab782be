// A marked class on the page.

import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { properties } from "../../element/part.ts";
import { saveCsv } from "../../element/table.ts";
import type { Bindings } from "../../engine/instance.ts";
import type { PackedTable } from "../../engine/types.ts";
import { isMarked, outOf, type Step } from "../exercise.ts";
import type { Refused } from "../files.ts";
import { gradebook, notesOn, type Tally, tally, UNFORESEEN, writtenAnswer } from "../gradebook.ts";
import type { Marked, Student } from "../marking.ts";
import styles from "./gradebook.css";
import { counted } from "./page.ts";
import { paragraphs, phrase } from "./text.ts";

const COMMONEST = 6;
const NOTICES_IN_SIGHT = 8;
const STEM = "riffle-gradebook";

export interface Marks {
  students: Student[];
  refused: Refused[];
  marked: Marked[];
  notices: string[];
  bindings: Bindings;
}

/** The views' own table, which needs their style sheet. */
export class Gradebook extends LitElement {
  static override styles = unsafeCSS(styles);
  static override properties = properties("table", "bindings");

  declare table: PackedTable;
  declare bindings: Bindings;

  protected override render(): TemplateResult {
    return html`<div class="lab"><riffle-table .table=${this.table} .bindings=${this.bindings} .stem=${STEM} .isFinal=${true}></riffle-table></div>`;
  }
}

function bar({ label, students, of }: Tally, tone: "right" | "wrong", where = ""): TemplateResult {
  return html`<li class=${tone} style=${`--share: ${(100 * students) / (of || 1)}%`}>
    <span>${phrase(label)} <span class="muted">${where}</span></span><span class="muted">${students} of ${of}</span>
  </li>`;
}

function renderCommonest(marked: Marked[]): unknown {
  const all = marked.flatMap((one) =>
    one.exercise.steps
      .filter(isMarked)
      .flatMap((step) =>
        tally(one, step).mistakes.map((mistake) => ({ ...mistake, where: `${one.exercise.title} · ${step.title}` })),
      ),
  );
  const commonest = all.filter(({ label }) => label !== UNFORESEEN).sort((one, other) => other.students - one.students);
  if (commonest.length === 0) return nothing;
  return html`<section class="card commonest"><h2>Most common mistakes</h2>
    <ol class="bars">${commonest.slice(0, COMMONEST).map((mistake) => bar(mistake, "wrong", mistake.where))}</ol></section>`;
}

function renderStep(one: Marked, step: Step): unknown {
  if (step.kind === "show") return nothing;
  const question = html`<h3>${step.title}</h3><div class="muted">${paragraphs(step.text.blank)}</div>`;
  if (step.kind !== "explain") {
    const { right, mistakes } = tally(one, step);
    return html`${question}<ul class="bars">${bar(right, "right")}${mistakes.map((mistake) => bar(mistake, "wrong"))}</ul>`;
  }
  const writers = [...one.scripts.keys()].filter((student) => writtenAnswer(one, step, student));
  return html`${question}<div class="note plain"><p><strong>Look for:</strong></p>${paragraphs(step.model.blank)}</div>
    <details><summary>${counted(writers.length, "written answer")}</summary>
      <dl class="written">${writers.map((student) => html`<dt>${student.student} ${student.name}</dt><dd>${writtenAnswer(one, step, student)}</dd>`)}</dl>
    </details>`;
}

function renderExercise(one: Marked): TemplateResult {
  const { exercise, scripts } = one;
  const mean = [...scripts.values()].reduce((sum, { mark }) => sum + mark, 0) / scripts.size;
  const about =
    scripts.size > 0 ? `${counted(scripts.size, "student")}, mean ${mean.toFixed(1)} of ${outOf(exercise)}` : "nobody";
  return html`<details><summary><strong>${exercise.title}</strong> <span class="muted">${about}</span></summary>
    ${exercise.steps.map((step) => renderStep(one, step))}</details>`;
}

function renderNotices({ students, refused, marked, notices }: Marks): unknown {
  const all = [
    ...notices,
    ...refused.map(({ name, reason }) => `${name} was not marked. ${reason}`),
    ...students.flatMap((student) => notesOn(student, marked).map((note) => `${student.student}: ${note}`)),
  ];
  if (all.length === 0) return nothing;
  return html`<details class="card notices" ?open=${all.length <= NOTICES_IN_SIGHT}>
    <summary><strong>${counted(all.length, "thing")} to look at</strong></summary>
    <ul>${all.map((notice) => html`<li>${notice}</li>`)}</ul>
  </details>`;
}

export function renderMarks(marks: Marks): TemplateResult {
  const { students, refused, marked, bindings } = marks;
  const { columns, rows } = gradebook(students, marked);
  const table: PackedTable = bindings.packTable("gradebook", "Gradebook", columns, rows);
  const skipped = refused.length > 0 ? ` ${counted(refused.length, "file")} could not be read.` : "";
  const results = html`${renderCommonest(marked)}
    <riffle-gradebook .table=${table} .bindings=${bindings}></riffle-gradebook>
    <section class="card by-exercise"><h2>Question by question</h2>${marked.map(renderExercise)}</section>`;
  return html`<div class="title">
      <p class="story" role="status">Marked ${counted(students.length, "student")} on ${counted(marked.length, "exercise")}.${skipped}</p>
      <button type="button" class="primary" ?disabled=${students.length === 0} @click=${() => saveCsv(bindings, table, STEM)}>Save the gradebook (CSV)</button>
    </div>
    ${renderNotices(marks)}${students.length > 0 ? results : nothing}`;
}
