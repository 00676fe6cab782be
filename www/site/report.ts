// A finished analysis as one HTML file, to keep and to print.

import { version } from "riffle:labs";
import { html, nothing, render, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { renderMessage } from "../element/message.ts";
import { renderRows } from "../element/rows.ts";
import { findView } from "../engine/catalogue.ts";
import { core } from "../engine/core.ts";
import { drive, type Outcome } from "../engine/driver.ts";
import type { Bindings } from "../engine/instance.ts";
import { FIGURE_WIDTH, firstRows } from "../engine/result.ts";
import type { PackedTable, Values, View } from "../engine/types.ts";
import styles from "./report.css";

/** Longer tables are for CSV, not for paper. */
const MOST_ROWS = 500;
const SAMPLE_ROWS = 20;

/** A report on fish tested against a baseline opens with how good that baseline is. */
const OPENS_WITH: Record<string, string> = { assign: "check-baseline" };

function renderTable(bindings: Bindings, table: PackedTable): TemplateResult {
  const { title, rows } = table;
  return html`<h3>${title}</h3>
    ${rows > MOST_ROWS ? html`<p class="note">The first ${SAMPLE_ROWS} of ${rows.toLocaleString("en")} rows. Riffle saves them all as CSV.</p>` : nothing}
    ${renderRows(table, firstRows(bindings, table, rows > MOST_ROWS ? SAMPLE_ROWS : rows))}`;
}

function renderSection(bindings: Bindings, view: View, { report }: Outcome, said: string[]): TemplateResult {
  const notices = report.notices.filter((notice) => !said.includes(notice));
  said.push(...notices);
  // Rust has escaped every text in the SVG.
  const figures = report.figures.map(
    ({ title, bytes }) =>
      html`<figure role="img" tabindex="0" aria-label=${title}>${unsafeHTML(bindings.figureSvg(bytes, FIGURE_WIDTH, false))}</figure>`,
  );
  return html`<section>
    <h2>${view.question}</h2>
    <p class="summary">${report.summary}</p>
    <dl>${report.facts.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
    <ul class="note">${notices.map((notice) => html`<li>${renderMessage(notice, [])}</li>`)}</ul>
    ${figures} ${report.tables.filter(({ rows }) => rows > 0).map((table) => renderTable(bindings, table))}
    ${report.methods ? html`<h3>Methods</h3><p>${report.methods}</p>` : nothing}
  </section>`;
}

/** The report on a finished run of `view` with `values`. */
export async function writeReport(view: View, values: Values, outcome: Outcome): Promise<Blob> {
  const bindings = await core();
  const sections: [View, Outcome][] = [[view, outcome]];
  const opening = findView(OPENS_WITH[view.name] ?? "");
  if (opening) {
    const shared = Object.entries(values).filter(([name]) =>
      opening.parameters.some((parameter) => parameter.name === name),
    );
    sections.unshift([opening, await drive(opening.name, Object.fromEntries(shared))]);
  }
  const settings = view.parameters.map(({ name, label }) => [
    label,
    name,
    [outcome.parameters[name] ?? []].flat().join(", "),
  ]);
  const said: string[] = [];
  const body = document.createElement("main");
  render(
    html`<h1>${view.title}: report</h1>
      <p class="note">Made with Riffle ${version} on ${new Date().toLocaleDateString("en-GB", { dateStyle: "long" })}.</p>
      ${sections.map(([view, outcome]) => renderSection(bindings, view, outcome, said))}
      <h2>Settings</h2>
      <p class="note">The same files, settings and version give the same numbers. Settings that were left blank are not listed.</p>
      <table><tbody>${settings.filter(([, , text]) => text).map(([label, name, text]) => html`<tr><th>${label}</th><td><code>${name}</code></td><td>${text}</td></tr>`)}</tbody></table>`,
    body,
  );
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Riffle report</title><style>${styles}</style>`;
  return new Blob([`<!doctype html><html lang="en"><head>${head}</head><body>${body.outerHTML}</body></html>`], {
    type: "text/html",
  });
}
