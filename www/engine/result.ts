// A finished run as scripts see it. Tables and figures are built on first access.

import type { Result, Row } from "../package.d.ts";
import type { Outcome } from "./driver.ts";
import type { Bindings } from "./instance.ts";
import type { PackedTable } from "./types.ts";

export const FIGURE_WIDTH = 720;
const CSV_ROWS_AT_ONCE = 50_000;

function lazily<Value>(builders: [name: string, build: () => Value][]): Record<string, Value> {
  const built: Record<string, Value> = {};
  for (const [name, build] of builders) {
    const keep = (value: Value): Value => {
      Object.defineProperty(built, name, { value, writable: true });
      return value;
    };
    Object.defineProperty(built, name, { enumerable: true, configurable: true, get: () => keep(build()), set: keep });
  }
  return built;
}

function withSheet<Value>(
  core: Bindings,
  table: PackedTable,
  use: (sheet: InstanceType<Bindings["Sheet"]>) => Value,
): Value {
  const sheet = new core.Sheet(table.bytes);
  const value = use(sheet);
  sheet.free();
  return value;
}

function rows(core: Bindings, table: PackedTable): Row[] {
  // Copying a blank row makes even a column called __proto__ an own property.
  const blank: Row = Object.fromEntries(table.columns.map(([name]) => [name, null]));
  const built = Array.from({ length: table.rows }, () => ({ ...blank }));
  withSheet(core, table, (sheet) => {
    table.columns.forEach(([name], index) => {
      const cells = sheet.column(index);
      built.forEach((row, at) => {
        row[name] = cells[at];
      });
    });
  });
  return built;
}

/** The top of a table, as people read it. */
export function firstRows(core: Bindings, table: PackedTable, count: number): string[][] {
  return withSheet(core, table, (sheet) => sheet.page(0, count));
}

/** A table's CSV in pieces, since a long one is more than a string can hold. */
export function csvPieces(core: Bindings, table: PackedTable): string[] {
  const length = Math.max(1, Math.ceil(table.rows / CSV_ROWS_AT_ONCE));
  return withSheet(core, table, (sheet) =>
    Array.from({ length }, (_, piece) => sheet.csv(piece * CSV_ROWS_AT_ONCE, (piece + 1) * CSV_ROWS_AT_ONCE)),
  );
}

export function toResult(core: Bindings, { report, parameters }: Outcome): Result {
  const { summary, facts, notices, methods, tables, figures, downloads } = report;
  return {
    summary,
    facts: Object.fromEntries(facts),
    notices,
    methods,
    parameters: parameters as Result["parameters"],
    tables: lazily(tables.map((table) => [table.name, () => rows(core, table)])),
    figures: lazily(figures.map(({ name, bytes }) => [name, () => core.figureSvg(bytes, FIGURE_WIDTH, false)])),
    files: lazily(downloads.map(([name, , bytes]) => [name, () => new TextDecoder().decode(bytes)])),
    csv(name: string): string {
      const table = tables.find((table) => table.name === name);
      if (!table)
        throw new Error(`There is no table "${name}". The tables are ${tables.map((table) => table.name).join(", ")}.`);
      return csvPieces(core, table).join("");
    },
  };
}
