import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Bindings } from "../engine/instance.ts";
import { csvPieces } from "../engine/result.ts";
import type { PackedTable } from "../engine/types.ts";
import { targetValue } from "./field.ts";
import { Part, properties } from "./part.ts";
import { save } from "./save.ts";

const PAGE_ROWS = 15;
/** A table this short is shown whole. */
const SHORT_ROWS = 30;

export function columnHeading(name: string): string {
  // Names from users' files, such as Ots_94857, are shown as they were typed.
  if (/[^a-z_]/.test(name)) return name;
  // Words are kept together in pairs, so that a long name takes two lines and not four.
  const words = name.split("_");
  return words
    .map((word, index) => word + (words.length > 2 && index % 2 === 0 ? "\u00a0" : " "))
    .join("")
    .trim();
}

export function saveCsv(bindings: Bindings, table: PackedTable, stem: string): void {
  // The byte-order mark is what makes Excel read names as UTF-8.
  save(new Blob(["\ufeff", ...csvPieces(bindings, table)], { type: "text/csv" }), `${stem}.csv`);
}

/** One table, a page at a time. Its rows stay in Rust, which sorts and filters them. */
export class TablePart extends Part {
  static override properties = properties("table", "stem", "bindings", "isFinal", "isOpen", "filter", "sort", "start");

  declare table: PackedTable;
  declare stem: string;
  declare bindings: Bindings | undefined;
  declare isFinal: boolean;
  declare isOpen: boolean | undefined;
  declare filter: string | undefined;
  declare sort: { column: string; downwards: boolean } | undefined;
  declare start: number;

  #sheet: InstanceType<Bindings["Sheet"]> | undefined;
  #rows = 0;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#close();
  }

  #close(): void {
    this.#sheet?.free();
    this.#sheet = undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.isOpen ??= this.table.open;
    if (changed.has("table") || !this.isOpen) this.#close();
    if (!this.isOpen || !this.bindings || (this.#sheet && !changed.has("filter") && !changed.has("sort"))) return;
    this.#sheet ??= new this.bindings.Sheet(this.table.bytes);
    const column = this.table.columns.findIndex(([name]) => name === this.sort?.column);
    const filter = this.table.rows > SHORT_ROWS ? (this.filter ?? "") : "";
    this.#rows = this.#sheet.arrange(filter, column < 0 ? undefined : column, this.sort?.downwards ?? false);
    this.start = 0;
  }

  #save(): void {
    if (this.bindings) saveCsv(this.bindings, this.table, this.stem);
  }

  #heading([column, isNumeric]: [string, boolean]): TemplateResult {
    const sort = this.sort?.column === column ? this.sort : undefined;
    const next = (): void => {
      this.sort = sort?.downwards ? undefined : { column, downwards: sort !== undefined };
    };
    return html`<th scope="col" class=${isNumeric ? "number" : ""} aria-sort=${sort ? (sort.downwards ? "descending" : "ascending") : nothing}>
      <button type="button" @click=${next}>${columnHeading(column) || "(unnamed)"}</button></th>`;
  }

  #body(): TemplateResult {
    const { title, columns, rows } = this.table;
    const isLong = rows > SHORT_ROWS;
    const cells: string[][] = this.#sheet?.page(this.start, isLong ? PAGE_ROWS : rows) ?? [];
    const end = this.start + cells.length;
    const turn = (text: string, start: number): TemplateResult =>
      html`<button type="button" class="quiet" ?disabled=${start < 0 || start >= this.#rows} @click=${() => (this.start = start)}>${text}</button>`;
    const tools = html`<input type="search" placeholder="Filter" aria-label=${`Filter ${title}`} .value=${this.filter ?? ""}
        @input=${(event: Event) => (this.filter = targetValue(event))}>
      <span class="muted" aria-live="polite">${this.#rows === 0 ? "No match" : `${(this.start + 1).toLocaleString("en")}–${end.toLocaleString("en")} of ${this.#rows.toLocaleString("en")}`}</span>
      ${turn("Previous", this.start - PAGE_ROWS)}${turn("Next", end)}`;
    return html`<div class="sheet" tabindex="0" role="group" aria-label=${title}><table>
        <thead><tr>${columns.map((column) => this.#heading(column))}</tr></thead>
        <tbody>${cells.map((row) => html`<tr>${row.map((cell, index) => html`<td class=${columns[index]?.[1] ? "number" : ""}>${cell}</td>`)}</tr>`)}</tbody>
      </table></div>
      <div class="table-tools">${isLong ? tools : nothing}
        <button type="button" class="quiet end" ?disabled=${!this.isFinal} aria-label=${`Save as CSV: ${title}`} @click=${this.#save}>CSV</button>
      </div>`;
  }

  protected override render(): TemplateResult {
    const { title, rows } = this.table;
    return html`<details class="fold" .open=${this.isOpen ?? false} @toggle=${(event: Event) => (this.isOpen = (event.target as HTMLDetailsElement).open)}>
      <summary>${title} <span class="muted">${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"}</span></summary>
      ${this.isOpen ? this.#body() : nothing}
    </details>`;
  }
}
