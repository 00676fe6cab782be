import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Bindings } from "../engine/instance.ts";
import { csvPieces } from "../engine/result.ts";
import type { PackedTable } from "../engine/types.ts";
import { Exhibit } from "./exhibit.ts";
import { targetValue } from "./field.ts";
import { properties } from "./part.ts";
import { alignment, columnHeading, renderRows } from "./rows.ts";
import { save } from "./save.ts";

const PAGE_ROWS = 15;
/** A table this short is shown whole. */
const SHORT_ROWS = 30;

export function saveCsv(bindings: Bindings, table: PackedTable, stem: string): void {
  // The byte-order mark is what makes Excel read names as UTF-8.
  save(new Blob(["\ufeff", ...csvPieces(bindings, table)], { type: "text/csv" }), `${stem}.csv`);
}

/** One table, a page at a time. Its rows stay in Rust, which sorts and filters them. */
export class TablePart extends Exhibit<InstanceType<Bindings["Sheet"]>> {
  static override properties = properties("table", "isOpen", "filter", "sort", "start");

  declare table: PackedTable;
  declare isOpen: boolean | undefined;
  declare filter: string | undefined;
  declare sort: { column: string; downwards: boolean } | undefined;
  declare start: number;

  /** How many rows pass the filter. */
  #rows = 0;
  #cells: string[][] = [];

  protected override willUpdate(changed: PropertyValues): void {
    this.isOpen ??= this.table.open;
    if (changed.has("table") || !this.isOpen) this.release();
    if (!this.isOpen || (this.failure && changed.has("failure"))) return;
    const { bytes, columns, rows } = this.table;
    const isLong = rows > SHORT_ROWS;
    this.#cells = [];
    this.attempt(({ Sheet }) => {
      if (!this.unpacked || changed.has("filter") || changed.has("sort")) {
        this.unpacked ??= new Sheet(bytes);
        const column = columns.findIndex(([name]) => name === this.sort?.column);
        const filter = isLong ? (this.filter ?? "") : "";
        this.#rows = this.unpacked.arrange(filter, column < 0 ? undefined : column, this.sort?.downwards ?? false);
        this.start = 0;
      }
      this.#cells = this.unpacked.page(this.start, isLong ? PAGE_ROWS : rows);
    });
  }

  #save(): void {
    this.attempt((bindings) => saveCsv(bindings, this.table, this.stem));
  }

  #heading([column, isNumeric]: [string, boolean]): TemplateResult {
    const sort = this.sort?.column === column ? this.sort : undefined;
    const next = (): void => {
      this.sort = sort?.downwards ? undefined : { column, downwards: sort !== undefined };
    };
    return html`<th scope="col" class=${alignment(isNumeric)} aria-sort=${sort ? (sort.downwards ? "descending" : "ascending") : nothing}>
      <button type="button" @click=${next}>${columnHeading(column) || "(unnamed)"}</button></th>`;
  }

  #body(): TemplateResult {
    const { title, rows } = this.table;
    const isLong = rows > SHORT_ROWS;
    const end = this.start + this.#cells.length;
    const turn = (label: string, arrow: string, start: number): TemplateResult =>
      html`<button type="button" class="quiet" aria-label=${label} ?disabled=${start < 0 || start >= this.#rows} @click=${() => (this.start = start)}>${arrow}</button>`;
    const tools = html`<input type="search" placeholder="Filter" aria-label=${`Filter ${title}`} .value=${this.filter ?? ""}
        @input=${(event: Event) => (this.filter = targetValue(event))}>
      <span class="muted" aria-live="polite">${this.#rows === 0 ? "No match" : `${(this.start + 1).toLocaleString("en")}–${end.toLocaleString("en")} of ${this.#rows.toLocaleString("en")}`}</span>
      ${turn("Previous rows", "←", this.start - PAGE_ROWS)}${turn("Next rows", "→", end)}`;
    return html`${this.renderFailure()}${renderRows(this.table, this.#cells, (column) => this.#heading(column))}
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
