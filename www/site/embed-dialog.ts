import { html, nothing, type TemplateResult } from "lit";
import { options, targetValue } from "../element/field.ts";
import { savePng } from "../element/figure.ts";
import { shownParameters } from "../element/form.ts";
import { Part, properties } from "../element/part.ts";
import type { Session } from "../element/session.ts";
import { hasFiles } from "../engine/catalogue.ts";
import type { Values, View } from "../engine/types.ts";
import { downloadButton } from "./downloads.ts";
import { copyButton } from "./share.ts";
import { type Embedding, HOSTS, type Host } from "./snippets.ts";

type Chosen = "controls" | "figures";

const THEMES = [
  { value: "auto", label: "The reader's own" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

/** The "Embed" button and its dialog. */
export class EmbedDialog extends Part {
  static override properties = properties(
    "view",
    "values",
    "session",
    "isOpen",
    "host",
    "theme",
    "controls",
    "figures",
  );

  declare view: View;
  declare values: Values;
  declare session: Session | undefined;
  declare isOpen: boolean;
  declare host: Host | undefined;
  declare theme: string | undefined;
  /** Nothing means all. */
  declare controls: string[] | undefined;
  declare figures: string[] | undefined;

  protected override updated(): void {
    const dialog = this.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
  }

  #picker(chosen: Chosen, legend: string, items: { name: string; label: string }[]): TemplateResult {
    const names = items.map(({ name }) => name);
    const ticked = this[chosen] ?? names;
    const toggle = (name: string): void => {
      const kept = names.filter((other) => ticked.includes(other) !== (other === name));
      this[chosen] = kept.length === names.length ? undefined : kept;
    };
    return html`<fieldset><legend>${legend}
        <button type="button" class="quiet" @click=${() => (this[chosen] = ticked.length > 0 ? [] : undefined)}>${ticked.length > 0 ? "None" : "All"}</button></legend>
      <div>${items.map(({ name, label }) => html`<label><input type="checkbox" .checked=${ticked.includes(name)} @change=${() => toggle(name)}> ${label}</label>`)}</div>
    </fieldset>`;
  }

  #dialog(host: Host): TemplateResult {
    const { view, values, session } = this;
    const figures = session?.finished?.report.figures ?? [];
    const picture = figures.find(({ name }) => this.figures?.includes(name) ?? true);
    const display: Embedding["display"] = this.theme && this.theme !== "auto" ? [["theme", this.theme]] : [];
    for (const chosen of ["controls", "figures"] as const)
      if (this[chosen]) display.push([chosen, this[chosen].join(",") || "none"]);
    const snippet = host.snippet({ view, values, display, description: picture?.title ?? view.question });
    const savePicture = (): void => session?.bindings && picture && savePng(session.bindings, picture, view.name);
    const aboutFiles =
      host.needs === "riffle.html"
        ? "A frame cannot carry your files: readers add their own."
        : "Publish your data files beside the page too.";
    const tab = (other: Host): TemplateResult =>
      html`<button type="button" class="chip" aria-pressed=${other === host} @click=${() => (this.host = other)}>${other.label}</button>`;
    return html`<dialog class="embed" aria-labelledby="embed-title" @close=${() => (this.isOpen = false)}>
      <h2 id="embed-title">Embed this view</h2>
      <div class="buttons" role="group" aria-label="Host">${HOSTS.map(tab)}</div>
      <p>${host.advice} ${hasFiles(values) ? aboutFiles : ""}</p>
      <textarea readonly rows="8" aria-label="Snippet" .value=${snippet}></textarea>
      <details>
        <summary>Choose controls, figures and theme</summary>
        <div class="pickers">
          ${this.#picker("controls", "Controls", shownParameters(view, values, undefined))}
          ${this.#picker(
            "figures",
            "Figures",
            figures.map(({ name, title }) => ({ name, label: title })),
          )}
        </div>
        <label class="inline">Theme <select @change=${(event: Event) => (this.theme = targetValue(event))}>${options(THEMES, this.theme ?? "auto")}</select></label>
      </details>
      <div class="buttons">
        ${copyButton("Copy snippet", () => snippet)} ${downloadButton(host.needs)}
        ${host.isElement && picture ? html`<button type="button" @click=${savePicture}>Download the picture</button>` : nothing}
        <button type="button" class="end" @click=${() => this.querySelector("dialog")?.close()}>Close</button>
      </div>
    </dialog>`;
  }

  protected override render(): TemplateResult {
    const host = this.host ?? HOSTS[0];
    return html`<button type="button" @click=${() => (this.isOpen = true)}>Embed</button>${this.isOpen && host ? this.#dialog(host) : nothing}`;
  }
}
