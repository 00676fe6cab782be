// What the classroom's pages have in common.

import { html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { Part, properties } from "../../element/part.ts";
import { menuGroup, menuLink } from "../../site/menu.ts";
import type { Course } from "../course.ts";
import { messageOf } from "../files.ts";

/** An element that shows something which takes time to work out. Only its newest load can change it. */
export abstract class Loader<Model> extends Part {
  static override properties: PropertyDeclarations = properties("model", "failure", "isBusy");

  declare model: Model | undefined;
  declare failure: string | undefined;
  declare isBusy: boolean | undefined;
  #loading: AbortController | undefined;

  protected async load(make: (signal: AbortSignal) => Promise<Model | undefined>): Promise<void> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.isBusy = true;
    const loaded = await make(signal).then(
      (model) => ({ model, failure: undefined }),
      (error) => ({ model: undefined, failure: messageOf(error) }),
    );
    if (!signal.aborted) Object.assign(this, loaded, { isBusy: false });
    await this.updateComplete;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#loading?.abort();
  }
}

export interface Setting {
  /** The class that was asked for, if one was. */
  course: Course | undefined;
  /** The query that keeps it from page to page. */
  search: string;
}

export abstract class ClassPage<Model> extends Loader<Model> {
  static override properties = properties("setting");

  declare setting: Setting;
}

export function address(path: string, search: string): string {
  return `#/classroom${path && `/${path}`}${search && `?${search}`}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function renderError(message: string | undefined): unknown {
  return message ? html`<p class="error" role="alert">${message}</p>` : nothing;
}

/** A form's `submit` never fires in a sandboxed frame. */
export function onEnter(act: () => unknown): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key === "Enter" && !event.isComposing && event.target instanceof HTMLInputElement) act();
  };
}

export function dropZone(label: string, hint: string, take: (files: File[]) => unknown): TemplateResult {
  const onPick = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    take([...(input.files ?? [])]);
    input.value = "";
  };
  const onDrop = (event: DragEvent): unknown => take([...(event.dataTransfer?.files ?? [])]);
  return html`<label class="drop-zone" @drop=${onDrop}>
    <input type="file" multiple @change=${onPick}><u>${label}</u> <span class="muted">${hint}</span>
  </label>`;
}

export const TEACHER_PAGES = {
  teach: "Set up a class",
  print: "Print sheets and keys",
  mark: "Mark hand-ins",
  guide: "Guide",
};

export type TeacherPage = keyof typeof TEACHER_PAGES;

export function teacherMenu(current: TeacherPage, search: string): TemplateResult {
  const links = Object.entries(TEACHER_PAGES).map(([path, title]) =>
    menuLink(address(path, search), title, path === current),
  );
  return html`<nav class="views" aria-label="For teachers">${menuGroup("For teachers", links)}</nav>`;
}

export function teacherHeading(current: TeacherPage, { course, search }: Setting): TemplateResult {
  const title = current !== "teach" && course?.title ? `: ${course.title}` : "";
  return html`${teacherMenu(current, search)}<div class="title"><h1>${TEACHER_PAGES[current]}${title}</h1></div>`;
}
