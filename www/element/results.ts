// A report on the page.

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { hasFiles } from "../engine/catalogue.ts";
import type { PackedFigure, PackedTable, Parameter, Report } from "../engine/types.ts";
import { takeDropped } from "./file-control.ts";
import type { Form } from "./form.ts";
import { renderMessage } from "./message.ts";
import { save } from "./save.ts";
import type { Session } from "./session.ts";

export interface Display {
  view: string;
  session: Session;
  isDark: boolean;
  /** The parameters that have a control. */
  fields: Parameter[];
  /** The figures that the page's author chose, if they did. */
  figures: string[] | undefined;
}

const NOTICES_IN_SIGHT = 3;

function shownFigures({ session, figures }: Display): PackedFigure[] {
  const all = session.shown?.figures ?? [];
  return figures?.flatMap((name) => all.filter((figure) => figure.name === name)) ?? all;
}

function renderFigure(
  { view, session, isDark }: Display,
  figure: PackedFigure,
  description: string,
  isFolded = false,
): TemplateResult {
  return html`<riffle-figure .figure=${figure} .description=${description} .isFolded=${isFolded} .isDark=${isDark}
    .bindings=${session.bindings} .stem=${`${view}-${figure.name}`} .isFinal=${!session.preview}></riffle-figure>`;
}

export function renderProgress(session: Session, restart: () => void): TemplateResult {
  const { progress, isCancelled, error, shown } = session;
  const stale = shown ? " The result below is from earlier settings." : "";
  const hasStopped = !progress && (isCancelled || error !== undefined);
  return html`<div class="status">
    ${
      progress
        ? html`<div class="working">
            <progress aria-label="Progress" .value=${progress.fraction}></progress>
            <span>${progress.stage || (session.preview ? "Refining" : "Working")}…</span>
            <button type="button" class="quiet" @click=${() => session.cancel()}>Cancel</button>
          </div>`
        : nothing
    }
    ${hasStopped ? html`<span>${isCancelled ? "Cancelled." : ""}${stale}</span>` : nothing}
    ${hasStopped && (isCancelled || error?.cause) ? html`<button type="button" class="quiet" @click=${restart}>Run again</button>` : nothing}
  </div>`;
}

/** What a view for files shows until it has a result. It takes a dropped file for the first that it lacks. */
export function renderInvitation({ view, values, session, loadExample, edit }: Form): TemplateResult {
  const lacking = view.parameters.filter(({ name, required }) => required && !values[name]);
  const wanted = new Intl.ListFormat("en-GB").format(lacking.map(({ label }) => label.toLowerCase()));
  const onDrag = takeDropped((file) => lacking[0] && edit(lacking[0].name, file));
  const listener = wanted ? onDrag : nothing;
  return html`<div class="invitation" @dragover=${listener} @dragleave=${listener} @drop=${listener}>
    <p class="lead">${wanted ? `Add your ${wanted}.` : "No result yet."}</p>
    <p class="muted">${session.error?.parameter ? "A message says what to add or correct." : "Files are read here, in your browser. Nothing is uploaded."}</p>
    ${loadExample && !hasFiles(values) ? html`<button type="button" class="primary" @click=${loadExample}>Try a simulated example</button>` : nothing}
  </div>`;
}

/** The sentence and the dominant figure. */
export function renderHeadline(display: Display): TemplateResult {
  const { shown, preview, error, isCancelled } = display.session;
  const [figure] = shownFigures(display);
  const fact = ([label, value]: [string, string]): TemplateResult =>
    html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
  return html`<p class="summary" part="summary" aria-live="polite" aria-busy=${preview ? "true" : "false"}>${shown?.summary}</p>
    ${shown?.facts.length ? html`<dl class="facts">${shown.facts.map(fact)}</dl>` : nothing}
    ${figure && shown ? renderFigure(display, figure, shown.summary) : shown || error || isCancelled ? nothing : html`<div class="placeholder"></div>`}`;
}

function renderNotices({ notices }: Report, fields: Parameter[]): unknown {
  const list = (items: string[]): TemplateResult =>
    html`<ul>${items.map((notice) => html`<li>${renderMessage(notice, fields)}</li>`)}</ul>`;
  const rest = notices.slice(NOTICES_IN_SIGHT);
  if (notices.length === 0) return nothing;
  if (rest.length < 2) return html`<div class="notices">${list(notices)}</div>`;
  return html`<div class="notices">${list(notices.slice(0, NOTICES_IN_SIGHT))}
    <details><summary>${rest.length} more notes</summary>${list(rest)}</details></div>`;
}

/** Everything under the dominant figure. */
export function renderDetails(display: Display): unknown {
  const { view, session } = display;
  const { shown, bindings, preview } = session;
  if (!shown) return nothing;
  const others = shownFigures(display).slice(1);
  const isFolded = (figure: PackedFigure): boolean => figure.folded && !display.figures;
  const figures = (folded: boolean): unknown =>
    repeat(
      others.filter((figure) => isFolded(figure) === folded),
      ({ name }) => name,
      (figure) => renderFigure(display, figure, figure.title, folded),
    );
  const table = (table: PackedTable): TemplateResult =>
    html`<riffle-table .table=${table} .bindings=${bindings} .stem=${`${view}-${table.name}`} .isFinal=${!preview}></riffle-table>`;
  const download = ([name, title, bytes]: Report["downloads"][number]): TemplateResult =>
    html`<button type="button" ?disabled=${!!preview} @click=${() => save(new Blob([bytes], { type: "text/plain" }), name)}>${title}</button>`;
  return html`${renderNotices(shown, display.fields)} ${figures(false)}
    ${shown.downloads.length > 0 ? html`<div class="buttons">${shown.downloads.map(download)}</div>` : nothing}
    <div class="folds">
      ${figures(true)} ${repeat(shown.tables, ({ name }) => name, table)}
      ${shown.methods ? html`<details class="fold"><summary>Methods, for a paper</summary><p class="methods">${shown.methods}</p></details>` : nothing}
    </div>`;
}
