import { html, type TemplateResult } from "lit";
import { offer } from "../element/save.ts";

const CONFIRMATION_MS = 1600;

/** A button that copies a text and says so. Where the clipboard is closed, it shows the text. */
export function copyButton(label: string, text: () => string): TemplateResult {
  const copy = async (event: Event): Promise<void> => {
    const button = event.currentTarget as HTMLElement;
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren(label), CONFIRMATION_MS);
    } catch {
      offer(label, text());
    }
  };
  return html`<button type="button" aria-live="polite" .textContent=${label} @click=${copy}></button>`;
}
