// An exercise on paper: the student's sheet, and the teacher's key.

import { html, nothing, type TemplateResult } from "lit";
import { renderRows } from "../../element/rows.ts";
import { core } from "../../engine/core.ts";
import { FIGURE_WIDTH, firstRows } from "../../engine/result.ts";
import type { PackedFigure, PackedTable } from "../../engine/types.ts";
import type { ExplainStep, NumberStep, Question, Run, ShowStep, Step } from "../exercise.ts";
import { rounded } from "../formula.ts";
import { reach, solution, withUnit } from "../judge.ts";
import type { Variant } from "../variant.ts";
import { choicesOf } from "./question.ts";
import { paragraphs, phrase } from "./text.ts";

const MOST_ROWS = 24;

/** A view's sentence and figures, and the tables from which the exercise takes its answers. */
async function printView(variant: Variant, run: Run, shown: ShowStep, hasFigures: boolean): Promise<TemplateResult> {
  const [bindings, { report }] = await Promise.all([core(), variant.outcome(run)]);
  const lookups = [...variant.exercise.values.values()].filter((value) => "run" in value);
  const isRead = ({ name, rows }: PackedTable): boolean =>
    rows <= MOST_ROWS && lookups.some((lookup) => lookup.run.name === run.name && lookup.table === name);
  const isShown = ({ name, folded }: PackedFigure): boolean =>
    hasFigures && (shown.figures?.split(",").includes(name) ?? !folded);
  const figure = ({ title, bytes }: PackedFigure): TemplateResult =>
    html`<img alt=${title} src=${`data:image/svg+xml,${encodeURIComponent(bindings.figureSvg(bytes, FIGURE_WIDTH, false))}`}>`;
  const table = (table: PackedTable): TemplateResult =>
    html`<p class="table-title">${table.title}</p>${renderRows(table, firstRows(bindings, table, MOST_ROWS))}`;
  const [before, after] = [await variant.parameters(shown.run), await variant.parameters(run)];
  const changed = run.view.parameters.filter(
    ({ name }) => typeof after[name] === "string" && after[name] !== before[name],
  );
  const changes = changed.map(({ name, label }) => `${label}: ${after[name]}`).join("; ");
  return html`<div class="result">
    <p>${changes && html`<strong>${changes}.</strong>`} ${shown.hasSummary ? report.summary : nothing}</p>
    ${report.figures.filter(isShown).map(figure)}${report.tables.filter(isRead).map(table)}
  </div>`;
}

async function blank(variant: Variant, step: Step): Promise<unknown> {
  if (step.kind === "show") return printView(variant, step.run, step, true);
  if (step.kind === "explain") return html`<div class="lines"></div>`;
  const { steps } = variant.exercise;
  const shown = steps.slice(0, steps.indexOf(step)).findLast((earlier) => earlier.kind === "show");
  const results = shown && (await Promise.all(step.paper.map((run) => printView(variant, run, shown, false))));
  if (step.kind === "number") return html`${results}<p class="gap"><span></span> ${step.unit}</p>`;
  return html`${results}<ul class="boxes">${(await choicesOf(variant, step)).map(({ say }) => html`<li>${phrase(say)}</li>`)}</ul>`;
}

async function margins(variant: Variant, step: NumberStep): Promise<TemplateResult> {
  const [value, margin] = await reach(variant, step, step.key);
  const range = `Accept ${rounded(value - margin)} to ${withUnit(rounded(value + margin), step)}.`;
  const mistakes = [...step.mistakes].map(
    async ([name, { answer }]) => `${name}: ${withUnit(rounded((await variant.evaluate(answer)).value), step)}.`,
  );
  const accepted = step.key.when ? "Other answers may be right too." : margin > 0 ? range : "";
  return html`<p class="muted">${[accepted, ...(await Promise.all(mistakes))].join(" ")}</p>`;
}

async function key(variant: Variant, step: Question | ExplainStep): Promise<TemplateResult> {
  if (step.kind === "explain") return html`<div class="key">${paragraphs(await variant.evaluate(step.model))}</div>`;
  const { given, feedback } = await solution(variant, step);
  return html`<div class="key">
    <p><strong>${phrase(given)}</strong></p>${paragraphs(feedback)}${step.kind === "number" ? await margins(variant, step) : nothing}
  </div>`;
}

export async function printExercise(variant: Variant, isKey: boolean): Promise<TemplateResult> {
  const { title, goal, story, steps } = variant.exercise;
  const sections: TemplateResult[] = [];
  for (const [index, step] of steps.entries()) {
    if (isKey && step.kind === "show") continue;
    const body = isKey && step.kind !== "show" ? await key(variant, step) : await blank(variant, step);
    // The reveal starts a new page, out of sight of the prediction.
    const isReveal = !isKey && steps[index - 1]?.kind === "predict";
    sections.push(html`<section class=${isReveal ? "reveal" : ""}>
      <h3>${index + 1}. ${step.title}</h3>${paragraphs(await variant.evaluate(step.text))}${body}
    </section>`);
  }
  return html`<article class="paper">
    <p class="slip">${isKey ? html`<strong>Key</strong>` : html`<span class="gap">Name <span></span></span>`} <span>ID ${variant.student}</span></p>
    <h2>${title}</h2>
    <p><strong>Goal.</strong> ${goal}</p>
    ${paragraphs(await variant.evaluate(story))}${sections}
  </article>`;
}
