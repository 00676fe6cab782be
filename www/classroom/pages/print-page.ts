import { html, type TemplateResult } from "lit";
import { afterTyping } from "../../element/field.ts";
import { LONGEST_NAME } from "../hand-in.ts";
import { builtIn } from "../library.ts";
import { Fault } from "../source.ts";
import { Variant } from "../variant.ts";
import { ClassPage, renderError, teacherHeading } from "./page.ts";
import { printExercise } from "./paper.ts";

const MOST_SHEETS = 200;

/** Sheets or keys, for each of some IDs. */
export class PrintPage extends ClassPage<TemplateResult[]> {
  #students = "A";
  #isKey = false;

  #lay(students: string, isKey: boolean): void {
    [this.#students, this.#isKey] = [students, isKey];
    this.load(async (signal) => {
      const exercises = this.setting.course?.exercises ?? builtIn();
      const ids = students.split(/[,;\n]/).flatMap((id) => id.trim().slice(0, LONGEST_NAME) || []);
      if (ids.length === 0) throw new Fault("Give at least one ID.");
      if (ids.length * exercises.length > MOST_SHEETS)
        throw new Fault(`Print at most ${Math.floor(MOST_SHEETS / exercises.length)} IDs at a time.`);
      const papers: TemplateResult[] = [];
      for (const variant of ids.flatMap((id) => exercises.map((exercise) => new Variant(exercise, id)))) {
        signal.throwIfAborted();
        papers.push(await printExercise(variant, isKey));
      }
      return papers;
    });
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated) this.#lay(this.#students, this.#isKey);
  }

  protected override render(): TemplateResult {
    const onText = afterTyping(this.#students, (students) => this.#lay(students, this.#isKey));
    const kind = (label: string, isKey: boolean): TemplateResult =>
      html`<label><input type="radio" name="kind" .checked=${isKey === this.#isKey} @change=${() => this.#lay(this.#students, isKey)}>${label}</label>`;
    return html`<div class="screen-only">
        ${teacherHeading("print", this.setting)}
        <div class="card print-tools">
          <label>IDs <span class="muted">Each gets its own numbers. Try A, B, C, or paste a column of student IDs.</span>
            <textarea rows="2" .value=${this.#students} @input=${onText} @change=${onText}></textarea></label>
          <div class="choices" role="radiogroup" aria-label="What to print">${kind("Sheets", false)}${kind("Keys", true)}</div>
          <button type="button" class="primary" ?disabled=${this.isBusy || !this.model} @click=${() => print()}>${this.isBusy ? "Working…" : "Print"}</button>
        </div>
        ${renderError(this.failure)}
      </div>
      <div aria-busy=${this.isBusy ?? false}>${this.model}</div>`;
  }
}
