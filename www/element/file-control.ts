import { html, nothing, type TemplateResult } from "lit";
import { fileName } from "../engine/catalogue.ts";
import type { Choice } from "../engine/types.ts";
import { describedBy, type Field, label, options, targetValue } from "./field.ts";

function size(bytes: number): string {
  if (bytes === 0) return "";
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A listener for `dragover`, `dragleave` and `drop`. */
export function takeDropped(take: (file: File) => void): (event: DragEvent) => void {
  return (event) => {
    event.preventDefault();
    (event.currentTarget as HTMLElement).classList.toggle("over", event.type === "dragover");
    const file = event.dataTransfer?.files[0];
    if (event.type === "drop" && file) take(file);
  };
}

/** A file to drop, pick or paste; with choices, a menu of what to do without one. */
export function fileControl(field: Field, choices: Choice[]): TemplateResult {
  const { parameter, file, text } = field;
  const take = (given: File | undefined): void => given && field.set(given);
  const onPick = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    take(input.files?.[0]);
    // Otherwise picking the same file again, once corrected, would not count as a change.
    input.value = "";
  };
  const onDrag = takeDropped(field.set);
  const onPaste = (event: ClipboardEvent): void => {
    event.preventDefault();
    const pasted = event.clipboardData?.getData("text/plain");
    // A spreadsheet also puts a picture of its cells on the clipboard, and a file manager the file's name.
    const copied = [...(event.clipboardData?.files ?? [])].find(({ type }) => !type.startsWith("image/"));
    take(copied ?? (pasted ? new File([pasted], "pasted text") : undefined));
  };
  const menu = html`<select name=${parameter.name} aria-label=${parameter.label} aria-describedby=${describedBy(field)}
    @change=${(event: Event) => field.set(targetValue(event))}>${options(choices, text)}</select>`;
  const chosen = html`<span class="file-name">${file && fileName(file, parameter.name)}</span>
    <span class="muted">${size(file?.size ?? 0)}</span>
    <button type="button" class="quiet" aria-label=${`Remove the file for ${parameter.label}`} @click=${() => field.set(undefined)}>Remove</button>`;
  const empty = html`<span><u>Choose a file</u> or drop it</span>
    <input type="text" class="paste" placeholder="or paste" aria-label=${`Paste the text of ${parameter.label}`}>`;
  return html`${label(field)}
    ${choices.length > 0 && !file ? menu : nothing}
    <div class="drop ${file ? "filled" : ""} ${parameter.required ? "" : "slim"}"
      @dragover=${onDrag} @dragleave=${onDrag} @drop=${onDrag} @paste=${onPaste}>
      <input type="file" id=${parameter.name} name=${parameter.name} title="" aria-describedby=${describedBy(field)} @change=${onPick}>
      ${file ? chosen : empty}
    </div>`;
}
