import { html } from "lit";
import type { Parameter } from "../engine/types.ts";

function goToField(event: Event, name: string): void {
  const root = (event.target as Node).getRootNode() as ShadowRoot;
  const field = root.getElementById(`${name}-help`)?.parentElement;
  field?.closest("details")?.setAttribute("open", "");
  field?.querySelector<HTMLElement>("input, select")?.focus();
}

/** Messages name parameters in backticks, for scripts. On the page each is its field's label, and leads there. */
export function renderMessage(text: string, fields: Parameter[]): unknown[] {
  return text.split(/`(\w+)`/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const label = fields.find(({ name }) => name === piece)?.label;
    if (!label) return html`<code>${piece}</code>`;
    return html`<button type="button" class="mention" @click=${(event: Event) => goToField(event, piece)}>${label}</button>`;
  });
}
