// Where a student gives their ID, and saves or restores their hand-in file.

import { html, nothing, type TemplateResult } from "lit";
import { Part, properties } from "../../element/part.ts";
import { survivesReload } from "../../site/storage.ts";
import { HAND_INS, messageOf, readFiles } from "../files.ts";
import { LONGEST_NAME, readHandIn } from "../hand-in.ts";
import { currentStudent, restore, saveHandIn, signIn, signOut, workOf } from "../progress.ts";
import { dropZone, onEnter, renderError } from "./page.ts";

/** Sends `riffle-student` when the student or their work has changed. */
export class Desk extends Part {
  static override properties = properties("failure");

  declare failure: string | undefined;

  async #after(change: () => void): Promise<void> {
    change();
    this.failure = undefined;
    this.requestUpdate();
    this.dispatchEvent(new Event("riffle-student"));
    await this.updateComplete;
    this.querySelector<HTMLElement>(".who, input")?.focus();
  }

  #start(): void {
    const [student = "", name = ""] = [...this.querySelectorAll("input")].map(({ value }) => value.trim());
    if (student === "") this.failure = "Type your student ID first.";
    else this.#after(() => signIn(student, name));
  }

  async #restore(files: File[]): Promise<void> {
    for (const file of await readFiles(files, HAND_INS)) {
      try {
        if ("reason" in file) throw file.reason;
        await this.#after(() => restore(readHandIn(file.text)));
      } catch (error) {
        this.failure = `${file.name} was not opened. ${messageOf(error)}`;
      }
    }
  }

  #renderSignIn(): TemplateResult {
    const field = (label: unknown, name: string): TemplateResult =>
      html`<label>${label}<input type="text" name=${name} maxlength=${LONGEST_NAME} autocomplete="off" spellcheck="false"></label>`;
    return html`<h2>Who is working?</h2>
      <p class="muted">Your ID picks your own numbers, so use the same one each time. On your own, any word will do.</p>
      <div class="sign-in" @keydown=${onEnter(() => this.#start())}>
        ${field("Student ID", "student")}
        ${field(html`Name <span class="muted">optional</span>`, "name")}
        <button type="button" class="primary" @click=${this.#start}>Start</button>
      </div>`;
  }

  #renderStudent(student: string): TemplateResult {
    const { name } = workOf(student);
    return html`<p class="who" tabindex="-1">Working as <strong>${student}</strong>${name ? `, ${name}` : nothing}
        <button type="button" class="quiet" @click=${() => this.#after(signOut)}>Not you?</button></p>
      <p class="muted">${survivesReload() ? "Your answers are kept in this browser." : html`<strong>This browser will not keep your answers. Save your file before you leave.</strong>`}
        One file holds them all: hand it in, or carry it to another computer.</p>
      <button type="button" @click=${() => saveHandIn(student)}>Save my hand-in file</button>`;
  }

  protected override render(): TemplateResult {
    const student = currentStudent();
    return html`<section class="card desk" aria-label="Your work">
      ${student ? this.#renderStudent(student) : this.#renderSignIn()}
      ${dropZone("Carry on from a hand-in file", "", (files) => this.#restore(files))}
      ${renderError(this.failure)}
    </section>`;
  }
}
