import { html, nothing, type TemplateResult } from "lit";
import { Part, properties } from "../element/part.ts";
import { save } from "../element/save.ts";
import type { Session } from "../element/session.ts";
import { hasFiles, views } from "../engine/catalogue.ts";
import type { Values, View } from "../engine/types.ts";
import { viewHash } from "./link.ts";
import { readProject, writeProject } from "./project.ts";
import { writeReport } from "./report.ts";
import { forget, recall, remember } from "./workspace.ts";

/** The buttons of a view that takes files: report, and save or open a project. */
export class DataTools extends Part {
  static override properties = properties("view", "values", "session", "isBusy", "error");

  declare view: View;
  declare values: Values;
  declare session: Session | undefined;
  declare isBusy: boolean;
  declare error: string | undefined;

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    this.isBusy = true;
    this.error = await work().then(
      () => undefined,
      (error: Error) => error.message,
    );
    this.isBusy = false;
  }

  async #saveReport(): Promise<void> {
    const finished = this.session?.finished;
    if (finished) await save(await writeReport(this.view, finished.values, finished), `${this.view.name}-report.html`);
  }

  async #saveProject(): Promise<void> {
    const all = views.map((view): [View, Values] => [view, view === this.view ? this.values : recall(view)]);
    await save(
      await writeProject({ view: this.view, values: new Map(all.filter(([, values]) => hasFiles(values))) }),
      "project.riffle",
    );
  }

  async #openProject(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    const project = await readProject(file);
    const values = project.values.get(project.view) ?? {};
    forget();
    for (const [view, values] of project.values) remember(view, values);
    remember(project.view, values);
    // The address may be the same as before, and the files new.
    history.pushState(null, "", viewHash(project.view, values));
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  protected override render(): TemplateResult {
    const button = (label: string, work: () => Promise<unknown>): TemplateResult =>
      html`<button type="button" ?disabled=${this.isBusy} @click=${() => this.#attempt(work)}>${label}</button>`;
    const isLoaded = hasFiles(this.values);
    return html`${isLoaded && this.session?.finished ? button("Save report", () => this.#saveReport()) : nothing}
      ${isLoaded ? button("Save project", () => this.#saveProject()) : nothing}
      <label class="button">Open project
        <input type="file" class="unseen" @change=${(event: Event) => this.#attempt(() => this.#openProject(event.target as HTMLInputElement))}>
      </label>
      ${this.error ? html`<p class="error" role="alert">${this.error}</p>` : nothing}`;
  }
}
