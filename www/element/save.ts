import { html, render } from "lit";
import styles from "./save.css";

/** Long enough for a slow disk to finish with the address. */
const REVOKE_MS = 60_000;

/** A frame with no origin is sandboxed, and may have its downloads dropped without a word. */
const isSandboxed = window.origin === "null" && window.parent !== window && location.protocol !== "file:";

/** Shows a text to copy, or a picture to save, where the browser will not take it directly. */
export function offer(title: string, content: string | URL): void {
  const holder = document.body.appendChild(document.createElement("div"));
  const root = holder.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  const body =
    content instanceof URL
      ? html`<p>Right-click or hold the picture to save it.</p><img src=${content.href} alt=${title}>`
      : html`<p>Copy the text below.</p><textarea readonly rows="10" aria-label=${title} .value=${content}></textarea>`;
  render(
    html`<dialog class="lab" aria-label=${title} @close=${() => holder.remove()}>
      <strong>${title}</strong>${body}<button type="button" @click=${() => holder.remove()}>Close</button>
    </dialog>`,
    root,
  );
  root.querySelector("dialog")?.showModal();
  root.querySelector("textarea")?.select();
}

export async function save(blob: Blob, name: string): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  if (isSandboxed) offer(name, blob.type === "image/png" ? new URL(link.href) : await blob.text());
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MS);
}
