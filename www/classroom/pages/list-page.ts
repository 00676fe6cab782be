import { html, nothing, type TemplateResult } from "lit";
import { type Exercise, outOf } from "../exercise.ts";
import { builtIn } from "../library.ts";
import { isFinished, judgeWork } from "../marking.ts";
import { answersOf, currentStudent } from "../progress.ts";
import { Variant } from "../variant.ts";
import { address, ClassPage, renderError } from "./page.ts";

/** The exercises of a class, or all of them, and how far the student has got with each. */
export class ListPage extends ClassPage<Map<Exercise, string>> {
  get #exercises(): Exercise[] {
    return this.setting.course?.exercises ?? builtIn();
  }

  #refresh(): void {
    this.load(async () => {
      const reached = new Map<Exercise, string>();
      for (const exercise of this.#exercises) {
        const variant = new Variant(exercise, currentStudent());
        const script = await judgeWork(variant, answersOf(variant));
        const status = isFinished(exercise, script) ? `Finished: ${script.mark} of ${outOf(exercise)}` : "Started";
        if (script.answers.size > 0) reached.set(exercise, status);
      }
      return reached;
    });
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated) this.#refresh();
  }

  protected override render(): TemplateResult {
    const { course, search } = this.setting;
    const card = (exercise: Exercise): TemplateResult => {
      const status = this.model?.get(exercise);
      return html`<li class="card">
        <h2><a href=${address(`exercise/${exercise.id}`, search)}>${exercise.title}</a></h2>
        <p>${exercise.goal}</p>
        <div><span class="muted">${exercise.minutes} minutes</span> ${status ? html`<span class="tag">${status}</span>` : nothing}</div>
      </li>`;
    };
    const forTeachers = html`<p><strong>Teaching?</strong> <a href=${address("teach", "")}>Set up a class</a> with one link
      or one offline file, then <a href=${address("mark", "")}>mark the hand-ins</a> here. Nobody needs an account.</p>`;
    return html`<div class="opening">
        <div>
          <h1>${course?.title || "Classroom"}</h1>
          <p class="story">In each exercise you predict what will happen, watch it happen, and work out why.
            You get your own numbers, and feedback as you go.</p>
          ${course ? nothing : forTeachers}
        </div>
        <riffle-desk @riffle-student=${this.#refresh}></riffle-desk>
        <ol class="exercises" aria-busy=${this.isBusy ?? false}>${this.#exercises.map(card)}</ol>
      </div>
      ${renderError(this.failure)}`;
  }
}
