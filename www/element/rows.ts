// The markup of a table, for the page, reports and paper.

import { html, type TemplateResult } from "lit";
import type { PackedTable } from "../engine/types.ts";

export function columnHeading(name: string): string {
  // Names from users' files, such as Ots_94857 or __proto__, are shown as they were typed.
  if (!/^[a-z]+(_[a-z]+)*$/.test(name)) return name;
  // Words are kept together in pairs, so that a long name takes two lines and not four.
  const words = name.split("_");
  return words
    .map((word, index) => word + (words.length > 2 && index % 2 === 0 ? "\u00a0" : " "))
    .join("")
    .trim();
}

export function alignment(isNumeric: boolean | undefined): string {
  return isNumeric ? "number" : "";
}

function plainHeading([name, isNumeric]: [string, boolean]): TemplateResult {
  return html`<th scope="col" class=${alignment(isNumeric)}>${columnHeading(name)}</th>`;
}

/** Some rows of a table. It can scroll sideways, so it takes the keyboard's focus. */
export function renderRows({ title, columns }: PackedTable, rows: string[][], heading = plainHeading): TemplateResult {
  const cell = (text: string, index: number): TemplateResult =>
    html`<td class=${alignment(columns[index]?.[1])}>${text}</td>`;
  return html`<div class="sheet" tabindex="0" role="group" aria-label=${title}><table>
    <thead><tr>${columns.map(heading)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}
