import { html, nothing, type TemplateResult } from "lit";
import { properties } from "../../element/part.ts";
import { core } from "../../engine/core.ts";
import type { TextFile } from "../exercise.ts";
import { HAND_INS, type Refused, readFiles } from "../files.ts";
import { builtIn } from "../library.ts";
import { type Marked, markExercise, takeRoll } from "../marking.ts";
import { listed } from "../source.ts";
import { type Marks, renderMarks } from "./marks.ts";
import { ClassPage, dropZone, renderError, teacherHeading } from "./page.ts";

/** How long marking works before it lets the page draw. */
const TURN_MS = 40;

/** Kept while the teacher goes to add an exercise's file. The very same file, dropped again, is kept once. */
const dropped = new Map<string, TextFile | Refused>();

/** Where a teacher drops hand-ins, and gets the gradebook. */
export class MarkPage extends ClassPage<Marks> {
  static override properties = properties("fraction");

  declare fraction: number;

  async #mark(signal: AbortSignal): Promise<Marks> {
    const { students, refused } = takeRoll([...dropped.values()]);
    const answered = new Set(students.flatMap(({ exercises }) => [...exercises.keys()]));
    const exercises = this.setting.course?.exercises ?? builtIn().filter(({ id }) => answered.has(id));
    let [done, turn] = [0, performance.now()];
    const onEach = async (): Promise<void> => {
      signal.throwIfAborted();
      this.fraction = ++done / (students.length * exercises.length);
      if (performance.now() - turn < TURN_MS) return;
      await new Promise((resolve) => setTimeout(resolve));
      turn = performance.now();
    };
    const marked: Marked[] = [];
    for (const exercise of exercises) marked.push(await markExercise(exercise, students, onEach));
    const unknown = [...answered].filter((id) => ![...exercises, ...builtIn()].some((exercise) => exercise.id === id));
    const advice = `These exercises were not marked: ${listed(unknown)}. If they are yours, add their files under “Set up a class”, then come back.`;
    return { students, refused, marked, notices: unknown.length > 0 ? [advice] : [], bindings: await core() };
  }

  #add(files: File[]): void {
    this.fraction = 0;
    this.load(async (signal) => {
      for (const file of await readFiles(files, HAND_INS)) dropped.set(JSON.stringify(file), file);
      return dropped.size > 0 ? this.#mark(signal) : undefined;
    });
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated && dropped.size > 0) this.#add([]);
  }

  protected override render(): TemplateResult {
    const { model, isBusy } = this;
    const clear = (): void => {
      dropped.clear();
      this.#add([]);
    };
    return html`${teacherHeading("mark", this.setting)}
      <div class="card intake">
        ${dropZone("Choose hand-in files, or a zip of them", "or drop them here", (files) => this.#add(files))}
        <p>Every answer is checked again here, for that student's own variant. Nothing is uploaded.
          A student can still edit their answers, so keep the stakes low.
          ${model ? html`<button type="button" class="quiet" @click=${clear}>Clear all hand-ins</button>` : nothing}</p>
        ${isBusy ? html`<progress aria-label="Marking" .value=${this.fraction}></progress>` : nothing}
        ${renderError(this.failure)}
      </div>
      <div class="marks" aria-busy=${isBusy ?? false}>${model && !isBusy ? renderMarks(model) : nothing}</div>`;
  }
}
