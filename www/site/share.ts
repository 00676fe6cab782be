// "Copy link" and "Embed", which give the exact state of a view.

import { html, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { settings } from "../engine/catalogue.ts";
import type { Values, View } from "../engine/types.ts";
import { absolute, LINK_VERSION, viewHash } from "./link.ts";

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
      prompt("Copy this:", text());
    }
  };
  return html`<button type="button" aria-live="polite" .textContent=${label} @click=${copy}></button>`;
}

function snippet(view: View, values: Values): string {
  const element = document.createElement("template").content.ownerDocument.createElement("riffle-lab");
  for (const [name, text] of [["view", view.name], ["v", LINK_VERSION], ...settings(view, values)] as const)
    element.setAttribute(name, text);
  return `<script src="riffle.js"></script>\n${element.outerHTML}`;
}

export function renderShare(view: View, values: Values): TemplateResult {
  let dialog: HTMLDialogElement | undefined;
  return html`${copyButton("Copy link", () => absolute(viewHash(view, values)))}
    <button type="button" @click=${() => dialog?.showModal()}>Embed</button>
    <dialog aria-label="Embed this view" ${ref((element) => (dialog = element as HTMLDialogElement))}>
      <h2>Embed this view</h2>
      <p>Put <code>riffle.js</code> beside your page, and paste this where the figure should go.</p>
      <textarea readonly rows="6" aria-label="HTML" .value=${snippet(view, values)}></textarea>
      <div class="buttons">${copyButton("Copy", () => snippet(view, values))}
        <button type="button" @click=${() => dialog?.close()}>Close</button></div>
    </dialog>`;
}
