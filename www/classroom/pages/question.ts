// One question on a student's page: its field, its tries and their feedback.

import { html, nothing, type TemplateResult } from "lit";
import type { ChoiceStep, NumberStep, Question } from "../exercise.ts";
import { choicesInOrder, type Standing, solution, type Verdict } from "../judge.ts";
import type { Variant } from "../variant.ts";
import { onEnter, renderError } from "./page.ts";
import { paragraphs, phrase } from "./text.ts";

export interface Asked extends Standing {
  step: Question;
  choices: { id: string; say: string }[];
  /** Once the tries have run out. */
  solution: Verdict | undefined;
}

export async function choicesOf(variant: Variant, step: Question): Promise<Asked["choices"]> {
  const choices = step.kind === "number" ? [] : choicesInOrder(variant, step);
  return Promise.all(choices.map(async ({ id, say }) => ({ id, say: await variant.evaluate(say) })));
}

export async function ask(variant: Variant, step: Question, standing: Standing): Promise<Asked> {
  const isLost = step.kind !== "predict" && standing.triesLeft === 0 && standing.mark === 0;
  const choices = await choicesOf(variant, step);
  return { ...standing, step, choices, solution: isLost ? await solution(variant, step) : undefined };
}

export function renderNote(
  tone: "right" | "wrong" | "plain",
  lead: string,
  { given, feedback }: Verdict,
): TemplateResult {
  return html`<div class="note ${tone}"><p><strong>${lead}</strong> ${phrase(given)}</p>${paragraphs(feedback)}</div>`;
}

function numberField(step: NumberStep, id: string): TemplateResult {
  // A phone's decimal keypad has no minus sign.
  return html`<span class="answer"><input type="text" inputmode=${step.unit === "%" || step.whole ? "decimal" : "text"} maxlength="40"
    autocomplete="off" aria-label=${`Your answer${step.unit && `, in ${step.unit}`}`} aria-describedby=${id}>${step.unit}</span>`;
}

function choiceFields(step: ChoiceStep, choices: Asked["choices"], id: string): TemplateResult {
  const option = (choice: Asked["choices"][number]): TemplateResult =>
    html`<label><input type="radio" name=${step.id} value=${choice.id}><span>${phrase(choice.say)}</span></label>`;
  return html`<div class="choices" role="radiogroup" aria-labelledby=${id}>${choices.map(option)}</div>`;
}

/** `id` is that of the question's text, which is followed by these. */
export function renderQuestion(
  asked: Asked,
  id: string,
  advice: string | undefined,
  answer: (text: string) => void,
): TemplateResult {
  const { step, verdicts, triesLeft, choices, solution } = asked;
  const submit = (): void => {
    const section = document.getElementById(id)?.parentElement;
    answer(section?.querySelector<HTMLInputElement>("input:is([type=text], :checked)")?.value.trim() ?? "");
  };
  const isPrediction = step.kind === "predict";
  const left = `${triesLeft} ${triesLeft === 1 ? "try" : "tries"}${verdicts.length > 0 ? " left" : ""}`;
  const form = html`<div class="buttons" @keydown=${onEnter(submit)}>
    ${step.kind === "number" ? numberField(step, id) : choiceFields(step, choices, id)}
    <button type="button" class="primary" @click=${submit}>${isPrediction ? "Lock in my prediction" : "Check"}</button>
    <span class="muted">${isPrediction ? "Not marked" : left}</span>
  </div>`;
  const note = (verdict: Verdict): TemplateResult => {
    if (isPrediction) return renderNote("plain", "You predict:", { ...verdict, feedback: "" });
    return verdict.isRight ? renderNote("right", "Right:", verdict) : renderNote("wrong", "Not right:", verdict);
  };
  return html`<div class="feedback" role="status" tabindex="-1">
      ${verdicts.map(note)}${solution ? renderNote("plain", "The answer:", solution) : nothing}
    </div>
    ${triesLeft > 0 ? form : nothing}${renderError(advice)}`;
}
