// Plays an exercise through before any student does.

import type { Exercise, NumberStep, ShowStep } from "./exercise.ts";
import { rounded } from "./formula.ts";
import { judge, solution } from "./judge.ts";
import { listed } from "./source.ts";
import { Variant } from "./variant.ts";

const MOST_DRAWS = 5000;

/** Up to `count` different variants; first, those that deal an option that no earlier one has. */
export function sampleVariants(exercise: Exercise, count: number): Variant[] {
  const [seen, labels] = [new Set<string>(), new Set<string>()];
  const [novel, others]: [Variant[], Variant[]] = [[], []];
  for (let student = 1; student <= MOST_DRAWS && labels.size < 4 * count; student++) {
    const variant = new Variant(exercise, `student-${student}`);
    if (labels.has(variant.label)) continue;
    labels.add(variant.label);
    const before = seen.size;
    for (const option of variant.dealt) seen.add(JSON.stringify(option));
    (seen.size > before ? novel : others).push(variant);
  }
  return [...novel, ...others].slice(0, count);
}

async function checkMistakes(variant: Variant, step: NumberStep): Promise<void> {
  await variant.answering((await variant.evaluate(step.key.answer)).value).evaluate(step.hint);
  for (const { answer } of step.mistakes.values()) {
    const typed = rounded((await variant.evaluate(answer)).value);
    const verdict = await judge(variant, step, typed);
    if ("advice" in verdict) throw answer.place.fault(`No student could give ${typed}: ${verdict.advice}`);
    if (verdict.mistake) continue;
    const taken = verdict.isRight ? "right" : "unforeseen";
    throw answer.place.fault(`With ${variant.label || "these settings"}, the mistake ${typed} is taken as ${taken}.`);
  }
}

async function checkView(variant: Variant, { run, figures, text }: ShowStep): Promise<void> {
  const drawn = (await variant.outcome(run)).report.figures.map(({ name }) => name);
  const stray = figures?.split(",").find((name) => name !== "none" && !drawn.includes(name));
  if (stray) throw text.place.fault(`${run.view.name} has no figure “${stray}”. It has ${listed(drawn)}.`);
}

/** Throws unless every text can be filled in, the key passes, and each foreseen mistake is told from it. */
export async function checkAnswers(variant: Variant): Promise<void> {
  await variant.evaluate(variant.exercise.story);
  for (const step of variant.exercise.steps) {
    await variant.evaluate(step.text);
    if (step.kind === "explain") await variant.evaluate(step.model);
    if (step.kind === "explain" || step.kind === "show") continue;
    await solution(variant, step);
    if (step.kind === "number") await checkMistakes(variant, step);
    else for (const { id } of step.choices) await judge(variant, step, id);
  }
}

/** Checks the answers and views of a few variants. */
export async function rehearse(exercise: Exercise, count: number): Promise<void> {
  for (const variant of sampleVariants(exercise, count)) {
    await checkAnswers(variant);
    for (const step of exercise.steps) {
      if (step.kind === "show") await checkView(variant, step);
      else if (step.kind !== "explain") for (const run of step.paper) await variant.outcome(run);
    }
  }
}
