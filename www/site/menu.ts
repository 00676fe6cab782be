// The rows of links to a lab's views, or to the teacher's pages.

import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { isDataView } from "../engine/catalogue.ts";
import type { Lab, View } from "../engine/types.ts";

/** On a phone the row scrolls sideways, and the current link may lie beyond its end. */
function reveal(link: Element | undefined): void {
  if (!(link instanceof HTMLElement)) return;
  requestAnimationFrame(() =>
    link.closest("nav")?.scrollTo({ left: link.offsetLeft - (innerWidth - link.offsetWidth) / 2 }),
  );
}

export function menuLink(address: string, title: string, isCurrent: boolean): TemplateResult {
  return html`<a href=${address} aria-current=${isCurrent ? "page" : nothing} ${ref(isCurrent ? reveal : undefined)}>${title}</a>`;
}

export function menuGroup(title: string, links: TemplateResult[]): unknown {
  return links.length > 0 ? html`<div><span>${title}</span>${links}</div>` : nothing;
}

export function viewLinks({ views }: Lab, current?: View): unknown[] {
  const links = (forData: boolean): TemplateResult[] =>
    views
      .filter((view) => isDataView(view) === forData)
      .map((view) => menuLink(`#/${view.name}`, view.title, view === current));
  return [menuGroup("Simulate", links(false)), menuGroup("Your data", links(true))];
}
