import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { afterTyping } from "../../element/field.ts";
import { properties } from "../../element/part.ts";
import { save } from "../../element/save.ts";
import { offlineFile } from "../../site/downloads.ts";
import { absolute } from "../../site/link.ts";
import { copyButton } from "../../site/share.ts";
import { type Course, hold, LONGEST_LINK, LONGEST_TITLE, ownFiles, writeCourse } from "../course.ts";
import { type Exercise, outOf, type TextFile } from "../exercise.ts";
import { OWN_FILES, readFiles } from "../files.ts";
import { builtIn, readOwn } from "../library.ts";
import { rehearse } from "../rehearse.ts";
import { Fault } from "../source.ts";
import { address, ClassPage, counted, dropZone, renderError, type Setting, teacherHeading } from "./page.ts";

const REHEARSALS = 12;

interface Built extends Setting {
  course: Course;
  /** The whole query, however long. */
  written: string;
}

/** The exercises among a teacher's files, once each has been played through. */
async function checkOwn(files: TextFile[]): Promise<Exercise[]> {
  const own = readOwn(files);
  if (own.length === 0 && files.length > 0)
    throw new Fault("None of these files is an exercise. Add its .yaml file too.");
  for (const exercise of own) {
    const twin = [...builtIn(), ...own].find(({ id }) => id === exercise.id);
    if (twin !== exercise)
      throw new Fault(
        `${exercise.source.name}: the id “${exercise.id}” belongs to “${twin?.title}”. Give yours another.`,
      );
    await rehearse(exercise, REHEARSALS);
  }
  return own;
}

/** Where a teacher picks exercises, adds their own, and gets a link or a file. */
export class TeachPage extends ClassPage<Built> {
  static override properties = properties("refusal");

  /** Why the last files were not added. */
  declare refusal: string | undefined;
  #title = "";
  #chosen = new Set<Exercise>();
  #files: TextFile[] = [];
  #own: Promise<Exercise[]> = Promise.resolve([]);

  protected override willUpdate(): void {
    if (this.hasUpdated) return;
    const course = this.setting.course ?? { title: "", exercises: [] };
    this.#title = course.title;
    this.#chosen = new Set(course.exercises);
    this.#files = ownFiles(course);
    this.#own = Promise.resolve(course.exercises.filter((exercise) => !builtIn().includes(exercise)));
    this.#build();
  }

  #build(): void {
    this.load(async (signal) => {
      const exercises = [...builtIn().filter((exercise) => this.#chosen.has(exercise)), ...(await this.#own)];
      const course = { title: this.#title.trim(), exercises };
      const written = await writeCourse(course);
      const search = exercises.length > 0 ? hold(course, written) : "";
      signal.throwIfAborted();
      history.replaceState(null, "", address("teach", search));
      return { course, search, written };
    });
  }

  #setFiles(files: TextFile[]): void {
    this.#files = files;
    this.#own = checkOwn(files);
    this.model = this.failure = undefined;
    this.#build();
  }

  async #add(dropped: File[]): Promise<void> {
    const read = await readFiles(dropped, OWN_FILES);
    const added = read.flatMap((file) => ("text" in file ? { ...file, name: file.name.replace(/.*\//, "") } : []));
    const files = [...new Map([...this.#files, ...added].map((file) => [file.name, file])).values()];
    const refusals = read.flatMap((file) => ("reason" in file ? `${file.name} was not added. ${file.reason}` : []));
    if (files.reduce((sum, { text }) => sum + text.length, 0) <= OWN_FILES.megabytes * 1e6) this.#setFiles(files);
    else refusals.push(`Your files can come to ${OWN_FILES.megabytes} MB in all.`);
    this.refusal = refusals.join(" ");
  }

  #renderOffer(exercise: Exercise): TemplateResult {
    const { title, goal, minutes, source } = exercise;
    const toggle = (): void => {
      if (!this.#chosen.delete(exercise)) this.#chosen.add(exercise);
      this.#build();
    };
    return html`<li>
      <label><input type="checkbox" .checked=${live(this.#chosen.has(exercise))} @change=${toggle}>
        <span><strong>${title}</strong> <span class="muted">${minutes}&nbsp;min</span><br><span class="muted">${goal}</span></span></label>
      <button type="button" class="quiet" aria-label=${`Save file: ${title}`}
        @click=${() => save(new Blob([source.text], { type: "text/yaml" }), source.name)}>Save file</button>
    </li>`;
  }

  #renderFile(file: TextFile): TemplateResult {
    const exercise = this.model?.course.exercises.find(({ source }) => source === file);
    return html`<li>
      <span>${file.name} <span class="muted">${exercise && `“${exercise.title}” passed its checks`}</span></span>
      <button type="button" class="quiet" aria-label=${`Remove ${file.name}`}
        @click=${() => this.#setFiles(this.#files.filter((other) => other !== file))}>Remove</button>
    </li>`;
  }

  #renderHandOut({ course, search, written }: Built): TemplateResult {
    const total = (of: (exercise: Exercise) => number): number =>
      course.exercises.reduce((sum, one) => sum + of(one), 0);
    const link = (path: string): string => absolute(address(path, written));
    const obstacle =
      written.length > LONGEST_LINK
        ? "Your files are too large for a link, so hand out the offline file."
        : location.protocol === "file:" &&
          "This copy of Riffle is a file on your computer, so a link to it would work for nobody else.";
    const links = html`<label>Link for students<input type="text" name="link" readonly .value=${link("")}></label>
      <div class="buttons">${copyButton("Copy link", () => link(""))}${copyButton("Copy my marking link", () => link("mark"))}</div>`;
    return html`<p role="status">${counted(course.exercises.length, "exercise")}, about ${total(({ minutes }) => minutes)} minutes,
        ${counted(total(outOf), "mark")}. <a href=${address("", search)}>See it as a student.</a></p>
      ${obstacle ? html`<p>${obstacle}</p>` : links}
      <p>The offline file holds Riffle and this class. It opens by double-click, with no network.</p>
      <button type="button" @click=${async () => save(await offlineFile(written), "riffle-class.html")}>Save the offline file</button>`;
  }

  protected override render(): TemplateResult {
    const { model, failure } = this;
    const retitle = afterTyping(this.#title, (title) => {
      this.#title = title;
      this.#build();
    });
    const waiting = failure
      ? "Correct or remove your files first."
      : model
        ? "Choose at least one exercise."
        : "Checking your files…";
    return html`${teacherHeading("teach", model ?? this.setting)}
      <div class="workbench" aria-busy=${this.isBusy ?? false}>
        <div>
          <section class="card">
            <h2>Choose exercises</h2>
            <ul class="offers">${builtIn().map((exercise) => this.#renderOffer(exercise))}</ul>
          </section>
          <section class="card">
            <h2>Add your own</h2>
            <p>An exercise is one text file. Save one of ours above, give it a new id, and edit it by
              <a href=${address("guide", (model ?? this.setting).search)}>the guide</a>.
              Add any data files with it: your students get those too.</p>
            ${dropZone("Choose exercise and data files", "or drop them here", (files) => this.#add(files))}
            <ul class="offers">${this.#files.map((file) => this.#renderFile(file))}</ul>
            ${renderError(this.refusal)}${renderError(failure)}
          </section>
        </div>
        <section class="card hand-out">
          <h2>Hand it out</h2>
          <label>Class title<input type="text" name="title" maxlength=${LONGEST_TITLE} .value=${this.#title} @input=${retitle} @change=${retitle}></label>
          ${model?.course.exercises.length ? this.#renderHandOut(model) : html`<p>${waiting}</p>`}
          <p class="caveat"><strong>This suits low-stakes work.</strong> The answers are computed in the student's own
            browser, so a determined student can find the key or edit a hand-in.</p>
        </section>
      </div>`;
  }
}
