import { labs } from "riffle:labs";
import prose from "riffle:prose";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { RiffleLab } from "../element/lab.ts";
import { Part, properties } from "../element/part.ts";
import { filesOf, takesFile } from "../engine/catalogue.ts";
import type { Values, View } from "../engine/types.ts";
import { absolute, viewHash } from "./link.ts";
import { viewLinks } from "./menu.ts";
import { copyButton } from "./share.ts";
import { recall, remember } from "./workspace.ts";

/** A view with its lab's menu, its share buttons and its prose. */
export class ViewPage extends Part {
  static override properties = properties("view", "linked", "theme", "values");

  declare view: View;
  /** The settings in the address. If there are none, the view is as the user left it. */
  declare linked: Record<string, string>;
  declare theme: string;
  declare values: Values;

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (!changed.has("linked")) return;
    const kept = recall(this.view);
    this.values = Object.keys(this.linked).length > 0 ? { ...this.linked, ...filesOf(kept) } : kept;
  }

  #onChange(event: Event): void {
    this.values = (event.target as RiffleLab).values;
    remember(this.view, this.values);
  }

  #onResult(): void {
    remember(this.view, this.values);
    const isUntouched = Object.keys(this.values).length === 0 && !location.hash.includes("?");
    if (!isUntouched) history.replaceState(null, "", viewHash(this.view, this.values));
    this.requestUpdate();
    // The session is the same object as before, with a new result in it.
    this.querySelector<Part>("riffle-data-tools")?.requestUpdate();
  }

  protected override render(): TemplateResult {
    const { view, values } = this;
    const session = this.querySelector<RiffleLab>("riffle-lab")?.session;
    const lab = labs.find((lab) => lab.views.includes(view));
    return html`<nav class="views" aria-label=${`${lab?.title} lab`}>${lab && viewLinks(lab, view)}</nav>
      <div class="title">
        <h1>${view.question}</h1>
        <div class="buttons">
          ${view.parameters.some(takesFile) ? html`<riffle-data-tools .view=${view} .values=${values} .session=${session}></riffle-data-tools>` : nothing}
          ${copyButton("Copy link", () => absolute(viewHash(view, values)))}
          <riffle-embed-dialog .view=${view} .values=${values} .session=${session}></riffle-embed-dialog>
        </div>
      </div>
      <riffle-lab view=${view.name} theme=${this.theme} .values=${guard([values], () => values)} @riffle-change=${this.#onChange} @riffle-result=${this.#onResult}></riffle-lab>
      <article class="prose">${unsafeHTML(prose[view.name])}</article>`;
  }
}
