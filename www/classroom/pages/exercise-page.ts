import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { targetValue } from "../../element/field.ts";
import { properties } from "../../element/part.ts";
import type { Values } from "../../engine/types.ts";
import { type Exercise, outOf, type Question, type ShowStep, type Step } from "../exercise.ts";
import { messageOf } from "../files.ts";
import { LONGEST_ANSWER } from "../hand-in.ts";
import { judge, type Verdict } from "../judge.ts";
import { builtIn } from "../library.ts";
import { judgeWork } from "../marking.ts";
import { answersOf, currentStudent, record, saveHandIn } from "../progress.ts";
import { Variant } from "../variant.ts";
import { address, ClassPage, counted, renderError } from "./page.ts";
import { type Asked, ask, renderNote, renderQuestion } from "./question.ts";
import { paragraphs } from "./text.ts";

/** A step that the student has reached. */
interface Card {
  step: Step;
  text: string;
  values?: Values;
  asked?: Asked;
  /** Earlier predictions, whose outcome can now be told without giving an answer away. */
  predictions: Verdict[];
}

interface Sitting {
  variant: Variant;
  story: string;
  cards: Card[];
  /** Once every question is settled. */
  mark: number | undefined;
}

async function sit(variant: Variant): Promise<Sitting> {
  const { standings, mark } = await judgeWork(variant, answersOf(variant));
  const sitting: Sitting = {
    variant,
    story: await variant.evaluate(variant.exercise.story),
    cards: [],
    mark: undefined,
  };
  const untold: Verdict[] = [];
  for (const step of variant.exercise.steps) {
    const card: Card = { step, text: await variant.evaluate(step.text), predictions: [] };
    sitting.cards.push(card);
    if (step.kind === "show") card.values = await variant.parameters(step.run);
    const standing = standings.get(step as Question);
    if (!standing) continue;
    card.asked = await ask(variant, step as Question, standing);
    if (standing.triesLeft > 0) return sitting;
    if (step.kind === "predict") untold.push(...standing.verdicts);
    else card.predictions = untold.splice(0);
  }
  sitting.cards.at(-1)?.predictions.push(...untold);
  return { ...sitting, mark };
}

/** An exercise, a step at a time: nothing past an open question is shown. */
export class ExercisePage extends ClassPage<Sitting> {
  static override properties = properties("exercise", "theme", "advice");

  declare exercise: Exercise;
  declare theme: string;
  /** Why the last thing typed was not taken as an answer. */
  declare advice: string | undefined;

  #begin(): void {
    const student = currentStudent();
    this.advice = undefined;
    this.load(async () => (student ? sit(new Variant(this.exercise, student)) : undefined));
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated) this.#begin();
  }

  /** Keeps an answer, or says why it is not one. */
  async #take(variant: Variant, step: Question, answer: string): Promise<string | undefined> {
    const verdict = await judge(variant, step, answer);
    if ("advice" in verdict) return verdict.advice;
    const tries = answersOf(variant).get(step.id) ?? [];
    if (tries.includes(answer)) return "You have tried that already.";
    record(variant, step.id, [...tries, answer]);
  }

  async #answer(variant: Variant, step: Question, answer: string, id: string): Promise<void> {
    if (this.isBusy) return;
    await this.load(async () => {
      this.advice = await this.#take(variant, step, answer).catch(messageOf);
      return sit(variant);
    });
    const section = document.getElementById(id)?.parentElement;
    if (section?.querySelector("input")) section.querySelector<HTMLInputElement>("[type=text]")?.select();
    else section?.querySelector<HTMLElement>(".feedback")?.focus();
  }

  #renderLab({ run, controls, figures, hasSummary }: ShowStep, values: Values | undefined): TemplateResult {
    // Setting the values again would undo the student's changes to the controls.
    return html`<riffle-lab class=${hasSummary ? "" : "wordless"} view=${run.view.name} theme=${this.theme} controls=${controls} figures=${figures ?? "all"}
      .values=${guard([], () => values)}></riffle-lab>`;
  }

  #renderCard({ variant }: Sitting, { step, text, values, asked, predictions }: Card): TemplateResult {
    const number = this.exercise.steps.indexOf(step) + 1;
    const id = `step-${number}`;
    const writing = (): TemplateResult => html`<textarea rows="5" maxlength=${LONGEST_ANSWER} aria-labelledby=${id}
        .value=${answersOf(variant).get(step.id)?.[0] ?? ""} @input=${(event: Event) => record(variant, step.id, [targetValue(event)])}></textarea>
      <p class="muted">Two or three sentences, for your teacher to read. They are saved as you type.</p>`;
    const told = (verdict: Verdict): TemplateResult =>
      renderNote("plain", verdict.isRight ? "Your prediction held:" : "You had predicted:", verdict);
    const advice = asked?.triesLeft ? this.advice : undefined;
    return html`<section class="step ${step.kind}">
      <h2><span class="number">${number}</span>${step.title}</h2>
      <div id=${id}>${paragraphs(text)}</div>
      ${step.kind === "show" ? this.#renderLab(step, values) : nothing}
      ${asked ? renderQuestion(asked, id, advice, (answer) => this.#answer(variant, asked.step, answer, id)) : nothing}
      ${step.kind === "explain" ? writing() : nothing}
      ${predictions.map(told)}
    </section>`;
  }

  #renderEnd({ variant, mark }: Sitting): TemplateResult {
    const { exercise, setting } = this;
    const all = setting.course?.exercises ?? builtIn();
    const next = all[all.indexOf(exercise) + 1];
    return html`<section class="card ending">
      <h2>You scored ${mark} of ${outOf(exercise)}</h2>
      <p>A right first try earns one mark, and a later one a half. Your hand-in file holds all your exercises so far,
        so save it again whenever you do more.</p>
      <div class="buttons">
        <button type="button" class="primary" @click=${() => saveHandIn(variant.student)}>Save my hand-in file</button>
        ${next ? html`<a class="button" href=${address(`exercise/${next.id}`, setting.search)}>Next: ${next.title}</a>` : nothing}
      </div>
    </section>`;
  }

  /** Each view starts a scene, so that on a wide screen it stays beside the questions about it. */
  #renderScenes(sitting: Sitting): TemplateResult {
    const scenes: Card[][] = [];
    for (const card of sitting.cards) {
      if (card.step.kind === "show" || scenes.length === 0) scenes.push([]);
      scenes.at(-1)?.push(card);
    }
    const render = (card: Card): TemplateResult => this.#renderCard(sitting, card);
    const left = this.exercise.steps.length - sitting.cards.length;
    const toCome = left > 0 ? html`<span class="muted">${counted(left, "more step")} to come</span>` : nothing;
    const scene = (cards: Card[]): TemplateResult =>
      html`<div class="scene">${cards.filter(({ values }) => values).map(render)}
        <div class="questions">${cards.filter(({ values }) => !values).map(render)}${cards === scenes.at(-1) ? toCome : nothing}</div></div>`;
    return html`${scenes.map(scene)}${sitting.mark === undefined ? nothing : this.#renderEnd(sitting)}`;
  }

  protected override render(): TemplateResult {
    const { exercise, model, setting } = this;
    return html`<nav class="views back" aria-label="Class"><a href=${address("", setting.search)}>← ${setting.course?.title || "All exercises"}</a></nav>
      <div class="opening">
        <div>
          <h1>${exercise.title}</h1>
          <p class="goal"><strong>Goal.</strong> ${exercise.goal} <span class="muted">About ${exercise.minutes} minutes.</span></p>
          <div class="story">${paragraphs(model?.story ?? (currentStudent() ? "" : "Type your ID to get your own version of the story."))}</div>
        </div>
        <riffle-desk @riffle-student=${this.#begin}></riffle-desk>
      </div>
      ${renderError(this.failure)}
      <div class="sitting" aria-busy=${this.isBusy ?? false}>${model ? keyed(model.variant, this.#renderScenes(model)) : nothing}</div>`;
  }
}
