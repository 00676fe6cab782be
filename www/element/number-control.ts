import { html, nothing, type TemplateResult } from "lit";
import { describedBy, type Field, label, targetValue, textInput } from "./field.ts";

const LOG_STEPS = 60;

function slider(field: Field, [from, to, step]: [number, number, number]): TemplateResult {
  const { parameter, text } = field;
  const isLog = step === 0;
  const isWhole = parameter.kind.type === "number" && parameter.kind.of.integer;
  const toValue = (position: number): number => {
    if (!isLog) return position;
    const value = Number((from * (to / from) ** (position / LOG_STEPS)).toPrecision(2));
    return isWhole ? Math.round(value) : value;
  };
  const toPosition = (value: number): number =>
    isLog ? (LOG_STEPS * Math.log(value / from)) / Math.log(to / from) : value;
  const onInput = (event: Event): void => {
    const value = String(toValue(Number(targetValue(event))));
    if (value !== text) field.set(value);
  };
  return html`<input type="range" name=${parameter.name} aria-label=${`${parameter.label} slider`} aria-valuetext=${text} aria-describedby=${describedBy(field)}
    min=${isLog ? 0 : from} max=${isLog ? LOG_STEPS : to} step=${step || 1} .value=${String(toPosition(Number(text)))} @input=${onInput}>`;
}

export function numberControl(field: Field): TemplateResult {
  const { parameter, bindings } = field;
  const reseed = (): void => bindings && field.set(String(bindings.freshSeed()));
  return html`<div class="beside">
      ${label(field)}
      ${parameter.name === "seed" ? html`<button type="button" class="quiet" @click=${reseed}>Draw again</button>` : nothing}
      ${textInput(field, "number")}
    </div>
    ${parameter.slider ? slider(field, parameter.slider) : nothing}`;
}
