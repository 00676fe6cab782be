// The form, generated from a view's declaration.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import { currentValue, filesOf, hasFiles, isDataView, settings } from "../engine/catalogue.ts";
import type { Parameter, Preset, Values, View } from "../engine/types.ts";
import { describedBy, type Field, label, menu } from "./field.ts";
import { fileControl } from "./file-control.ts";
import { gridControl, pairsControl, tickBoxes, typedList } from "./list-controls.ts";
import { renderMessage } from "./message.ts";
import { numberControl } from "./number-control.ts";
import type { Session } from "./session.ts";

export interface Form {
  view: View;
  parameters: Parameter[];
  values: Values;
  session: Session;
  loadExample: (() => void) | undefined;
  /** False where the page's author has chosen the controls. */
  isWhole: boolean;
  edit(name: string, value: string | Blob | undefined): void;
  replace(values: Values): void;
}

/** The parameters that have a control now. One that is being refused always has. */
export function shownParameters(
  view: View,
  values: Values,
  chosen: string[] | undefined,
  refused?: string,
): Parameter[] {
  const applies = ({ name, when }: Parameter): boolean => {
    const others = view.parameters.filter((parameter) => when?.[0].split(" ").includes(parameter.name));
    if (!when || others.length === 0 || name === refused) return true;
    const value = others.map((other) => currentValue(other, values)).find((value) => value !== "") ?? "";
    const items = typeof value === "string" ? value.split(",").map((item) => item.trim()) : [];
    return when[1].some((wanted) => (wanted === "*" ? value !== "" : items.includes(wanted)));
  };
  const named = (name: string): Parameter[] =>
    view.parameters.filter((parameter) => parameter.name === name.replaceAll("-", "_"));
  return (chosen?.flatMap(named) ?? view.parameters).filter(applies);
}

function control(field: Field): TemplateResult {
  const { parameter, offer, text } = field;
  const { kind } = parameter;
  const offered = offer?.options.map((value) => ({ value, label: value }));
  switch (kind.type) {
    case "number":
      return numberControl(field);
    case "choice":
      return html`${label(field)}${menu(field, kind.of)}`;
    case "choices":
      return tickBoxes(field, kind.of);
    case "pairs":
      return pairsControl(field, kind.of);
    case "file":
      return fileControl(field, kind.of);
    case "grid":
      return gridControl(field);
    case "toggle":
      return html`<label class="tick"><input type="checkbox" name=${parameter.name} aria-describedby=${describedBy(field)}
        .checked=${live(text !== "false")} @change=${() => field.set(String(text === "false"))}>${parameter.label}</label>`;
    case "text": {
      const automatic = { value: "", label: offer?.guesses[0] ? `${offer.guesses[0]} (auto)` : "Not chosen" };
      return offered?.length ? html`${label(field)}${menu(field, [automatic, ...offered])}` : typedList(field);
    }
    case "texts":
      return offered?.length ? tickBoxes(field, offered) : typedList(field);
    case "numbers":
      return typedList(field);
  }
}

function renderField({ parameters, values, session, edit }: Form, parameter: Parameter): TemplateResult {
  const { name } = parameter;
  const value = currentValue(parameter, values);
  const error = session.error?.parameter === name ? session.error.message : undefined;
  const field: Field = {
    parameter,
    text: typeof value === "string" ? value : "",
    file: typeof value === "string" ? undefined : value,
    offer: session.offers.find((offer) => offer.parameter === name),
    error,
    bindings: session.bindings,
    set: (value) => edit(name, value),
  };
  return html`<div class="field">
    ${control(field)}
    ${error ? html`<p class="error" id="${name}-error" role="alert">${renderMessage(error, parameters)}</p>` : nothing}
    <p class="help" id="${name}-help">${renderMessage(parameter.help, [])}</p>
  </div>`;
}

function renderPresets({ view, values, replace, loadExample }: Form): TemplateResult {
  const button = ({ label, values: pairs }: Preset): TemplateResult => {
    const preset = Object.fromEntries(pairs);
    const isCurrent = view.parameters.every(
      (parameter) => currentValue(parameter, values) === currentValue(parameter, preset),
    );
    return html`<button type="button" class="chip" aria-pressed=${isCurrent}
      @click=${() => replace(preset)}>${label}</button>`;
  };
  // A view that needs no file shows no invitation, so its example is offered here.
  const offersExample = loadExample && !isDataView(view) && !hasFiles(values);
  return html`<div class="buttons" role="group" aria-label="Presets">
    ${view.presets.map(button)}
    ${offersExample ? html`<button type="button" class="chip" @click=${loadExample}>Try example files</button>` : nothing}
  </div>`;
}

export function renderForm(form: Form): TemplateResult {
  const { view, parameters, values, session, isWhole } = form;
  const within = (section: string): Parameter[] =>
    parameters.filter((parameter) => (isWhole ? parameter.section : "") === section);
  const fields = (section: string): unknown =>
    repeat(
      within(section),
      ({ name }) => name,
      (parameter) => renderField(form, parameter),
    );
  const fold = (section: string): TemplateResult => {
    const changed = within(section).filter((parameter) => currentValue(parameter, values) !== parameter.default);
    const holdsError = within(section).some(({ name }) => name === session.error?.parameter);
    // An error opens its fold, and correcting it must not shut the fold under the user's hands.
    return html`<details class="fold" ${ref((details) => holdsError && details?.setAttribute("open", ""))}>
      <summary>${section}${changed.length > 0 ? html` <span class="muted">${changed.length} changed</span>` : nothing}</summary>
      ${fields(section)}
    </details>`;
  };
  const sections = new Set(isWhole ? parameters.map(({ section }) => section).filter(Boolean) : []);
  const isChanged =
    isWhole &&
    settings(view, values).some(
      ([name, text]) => text !== view.parameters.find((parameter) => parameter.name === name)?.default,
    );
  return html`<div class="form" part="form" role="group" aria-label="Settings">
    ${fields("")}
    ${isWhole && view.presets.length > 0 && !hasFiles(values) ? renderPresets(form) : nothing}
    ${repeat(sections, (section) => section, fold)}
    ${isChanged ? html`<button type="button" class="quiet" @click=${() => form.replace(filesOf(values))}>Reset settings</button>` : nothing}
  </div>`;
}
