// The classroom's addresses: #/classroom, then /exercise/ID, /teach, /print, /mark or /guide.

import { guide } from "riffle:classroom";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { properties } from "../../element/part.ts";
import { carriedPayload } from "../../site/downloads.ts";
import { query, type Route } from "../../site/link.ts";
import { openCourse } from "../course.ts";
import { builtIn } from "../library.ts";
import { Desk } from "./desk.ts";
import { ExercisePage } from "./exercise-page.ts";
import { ListPage } from "./list-page.ts";
import { MarkPage } from "./mark-page.ts";
import { Gradebook } from "./marks.ts";
import { address, Loader, type Setting, TEACHER_PAGES, type TeacherPage, teacherMenu } from "./page.ts";
import { PrintPage } from "./print-page.ts";
import { TeachPage } from "./teach-page.ts";

interface Opened {
  path: string[];
  setting: Setting;
}

function notFound(text: string): TemplateResult {
  return html`<div class="prose"><h1>This page cannot be opened</h1><p>${text}</p><p><a href=${address("", "")}>Go to the classroom.</a></p></div>`;
}

class Classroom extends Loader<Opened> {
  static override properties = properties("route", "theme");

  declare route: Route;
  declare theme: string;

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("route")) return;
    const { path, values } = this.route;
    const search = Object.keys(values).length > 0 ? query(Object.entries(values)) : "";
    this.load(async () => ({
      path: path.slice(1),
      setting: { course: await openCourse(values, carriedPayload()), search },
    }));
  }

  /** The page's title, and the page. */
  #page({ path: [name, id], setting }: Opened): [string, TemplateResult] {
    const teachers: Record<TeacherPage, TemplateResult> = {
      teach: html`<riffle-teach-page .setting=${setting}></riffle-teach-page>`,
      print: html`<riffle-print-page .setting=${setting}></riffle-print-page>`,
      mark: html`<riffle-mark-page .setting=${setting}></riffle-mark-page>`,
      guide: html`${teacherMenu("guide", setting.search)}<article class="prose">${unsafeHTML(guide)}</article>`,
    };
    if (!name)
      return [setting.course?.title || "Classroom", html`<riffle-list-page .setting=${setting}></riffle-list-page>`];
    if (Object.hasOwn(teachers, name)) return [TEACHER_PAGES[name as TeacherPage], teachers[name as TeacherPage]];
    const exercise = (setting.course?.exercises ?? builtIn()).find((exercise) => exercise.id === id);
    if (!exercise) return ["No such exercise", notFound(`There is no exercise called “${id ?? name}” here.`)];
    return [
      exercise.title,
      html`<riffle-exercise-page .setting=${setting} .exercise=${exercise} .theme=${this.theme}></riffle-exercise-page>`,
    ];
  }

  protected override render(): unknown {
    if (!this.model) return this.failure ? notFound(this.failure) : nothing;
    const [title, page] = this.#page(this.model);
    document.title = `${title} · Riffle`;
    return keyed(this.model, page);
  }
}

const elements = {
  desk: Desk,
  gradebook: Gradebook,
  "list-page": ListPage,
  "exercise-page": ExercisePage,
  "teach-page": TeachPage,
  "print-page": PrintPage,
  "mark-page": MarkPage,
  classroom: Classroom,
};
for (const [name, element] of Object.entries(elements)) customElements.define(`riffle-${name}`, element);
