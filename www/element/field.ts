// What every control of the form has in common.

import { html, nothing, type TemplateResult } from "lit";
import type { Bindings } from "../engine/instance.ts";
import type { Offer, Parameter } from "../engine/types.ts";

export interface Field {
  parameter: Parameter;
  /** Its text; empty if it holds a file. */
  text: string;
  file: Blob | undefined;
  offer: Offer | undefined;
  error: string | undefined;
  bindings: Bindings | undefined;
  /** Nothing restores the default. */
  set(value: string | Blob | undefined): void;
}

const TYPING_PAUSE_MS = 450;
const pauses = new WeakMap<EventTarget, ReturnType<typeof setTimeout>>();

export function targetValue(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

/** A listener for `input` and `change` that takes the text when typing pauses or ends. */
export function afterTyping(current: string, take: (text: string) => void): (event: Event) => void {
  return (event) => {
    const input = event.target as HTMLInputElement;
    const commit = (): unknown => input.value !== current && take(input.value);
    clearTimeout(pauses.get(input));
    if (event.type === "change") commit();
    else pauses.set(input, setTimeout(commit, TYPING_PAUSE_MS));
  };
}

export function describedBy({ parameter, error }: Field): string {
  return `${error ? `${parameter.name}-error ` : ""}${parameter.name}-help`;
}

export function label({ parameter }: Field): TemplateResult {
  return html`<label for=${parameter.name}>${parameter.label}</label>`;
}

export function group(field: Field, content: unknown): TemplateResult {
  return html`<fieldset aria-describedby=${describedBy(field)}><legend>${field.parameter.label}</legend>${content}</fieldset>`;
}

export function textInput(field: Field, type: "text" | "number"): TemplateResult {
  const { parameter, text, error, offer } = field;
  const limits = parameter.kind.type === "number" ? parameter.kind.of : undefined;
  const onText = afterTyping(text, field.set);
  return html`<input id=${parameter.name} name=${parameter.name} type=${type} .value=${text}
    min=${limits?.min ?? nothing} max=${limits?.max ?? nothing} step=${limits ? (limits.integer ? 1 : "any") : nothing}
    placeholder=${offer?.guesses.join(", ") || (limits && !parameter.default ? "auto" : nothing)}
    autocomplete="off" autocapitalize="off" spellcheck="false"
    aria-invalid=${error ? "true" : "false"} aria-describedby=${describedBy(field)} @input=${onText} @change=${onText}>`;
}

export function options(choices: { value: string; label: string }[], chosen: string): TemplateResult[] {
  // A value from a link that is not on offer still shows, beside the message that refuses it.
  const all = choices.some(({ value }) => value === chosen) ? choices : [...choices, { value: chosen, label: chosen }];
  return all.map(({ value, label }) => html`<option value=${value} .selected=${value === chosen}>${label}</option>`);
}

export function menu(field: Field, choices: { value: string; label: string }[]): TemplateResult {
  const { name } = field.parameter;
  return html`<select id=${name} name=${name} aria-invalid=${field.error ? "true" : "false"} aria-describedby=${describedBy(field)}
    @change=${(event: Event) => field.set(targetValue(event))}>${options(choices, field.text)}</select>`;
}
