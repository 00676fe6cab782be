// Controls for parameters that hold several values.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Choice } from "../engine/types.ts";
import { afterTyping, type Field, group, label, options, targetValue, textInput } from "./field.ts";

/** Past this many options, typing names is quicker than ticking them. */
const MOST_OPTIONS = 500;
/** Only a link can hold a larger grid, and the page would stall on drawing it. */
const MOST_CELLS = 2000;

export function typedList(field: Field): TemplateResult {
  return html`${label(field)}${textInput(field, "text")}`;
}

export function tickBoxes(field: Field, choices: Choice[]): TemplateResult {
  const { bindings, parameter, offer } = field;
  const typed = bindings?.splitList(field.text) ?? field.text.split(",").filter(Boolean);
  const chosen = typed.length > 0 ? typed : (offer?.guesses ?? []);
  if (Math.max(choices.length, chosen.length) > MOST_OPTIONS) return typedList(field);
  const strays = chosen.filter((value) => !choices.some((choice) => choice.value === value));
  const all = [...choices, ...strays.map((value) => ({ value, label: value }))];
  const toggle = (value: string): void => {
    const kept = all.map((choice) => choice.value).filter((other) => chosen.includes(other) !== (other === value));
    field.set(bindings?.joinList(kept));
  };
  const box = ({ value, label }: Choice): TemplateResult =>
    html`<label class="tick"><input type="checkbox" name=${parameter.name} value=${value}
      .checked=${live(chosen.includes(value))} @change=${() => toggle(value)}>${label}</label>`;
  return group(field, html`<div class=${all.length > 9 ? "ticks scrolls" : "ticks"}>${all.map(box)}</div>`);
}

export function pairsControl(field: Field, choices: Choice[]): TemplateResult {
  const { bindings, offer, parameter } = field;
  if (!bindings || !offer) return typedList(field);
  const split = (item: string): [string, string] => [
    item.replace(/=[^=]*$/, ""),
    item.slice(item.lastIndexOf("=") + 1),
  ];
  const pairs = new Map(bindings.splitList(field.text).map(split));
  const names = [...new Set([...offer.options, ...pairs.keys()])];
  if (names.length > MOST_OPTIONS) return typedList(field);
  const row = (name: string, index: number): TemplateResult => {
    const guess = offer.guesses[index] ?? "";
    const value = pairs.get(name) ?? "";
    const take = (text: string): void => {
      const changed = [...new Map([...pairs, [name, text.trim()]])].filter(([, kept]) => kept !== "");
      field.set(bindings.joinList(changed.map((pair) => pair.join("="))));
    };
    const onText = afterTyping(value, take);
    const guessed = choices.find((choice) => choice.value === guess)?.label ?? guess;
    const control =
      choices.length > 0
        ? html`<select @change=${(event: Event) => take(targetValue(event))}>
            ${options([{ value: "", label: guessed ? `${guessed} (auto)` : "Automatic" }, ...choices], value)}</select>`
        : html`<input type="text" .value=${value} placeholder=${guess} @input=${onText} @change=${onText}>`;
    return html`<label class="pair" data-parameter=${parameter.name}><span title=${name}>${name}</span>${control}</label>`;
  };
  return group(field, html`<div class=${names.length > 6 ? "scrolls" : ""}>${names.map(row)}</div>`);
}

export function gridControl(field: Field): TemplateResult {
  if (field.text.split(/[,;]/).length > MOST_CELLS) return typedList(field);
  const rows = field.text.split(";").map((row) => row.split(","));
  const width = Math.max(...rows.map((row) => row.length));
  const set = (changed: string[][]): void => field.set(changed.map((row) => row.join(",")).join(";"));
  const cell = (text: string, row: number, column: number): TemplateResult => {
    const onText = afterTyping(text, (typed) =>
      set(rows.with(row, rows[row]?.with(column, typed.replace(/[,;]/g, "")) ?? [])),
    );
    return html`<input type="text" inputmode="decimal" aria-label=${`Row ${row + 1}, column ${column + 1}`}
      .value=${text} @input=${onText} @change=${onText}>`;
  };
  const button = (text: string, changed: string[][], isPossible = true): unknown =>
    isPossible ? html`<button type="button" class="quiet" @click=${() => set(changed)}>${text}</button>` : nothing;
  return group(
    field,
    html`<div class="grid">${rows.map((cells, row) => html`<div>${cells.map((text, column) => cell(text, row, column))}</div>`)}</div>
      <div class="buttons">
        ${button("+ row", [...rows, Array(width).fill("1")])}
        ${button("− row", rows.slice(0, -1), rows.length > 1)}
        ${button(
          "+ column",
          rows.map((row) => [...row, "0"]),
        )}
        ${button(
          "− column",
          rows.map((row) => row.slice(0, width - 1)),
          width > 1,
        )}
      </div>`,
  );
}
