// The site: its frame, and the page for the address.

import "../embed.ts";
import { labs, version } from "riffle:labs";
import { html, nothing, render, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { findView } from "../engine/catalogue.ts";
import { core } from "../engine/core.ts";
import { hostSeat } from "../engine/pool.ts";
import { DataTools } from "./data-tools.ts";
import { carriedPayload } from "./downloads.ts";
import { EmbedDialog } from "./embed-dialog.ts";
import { renderFramed } from "./frame-page.ts";
import { renderHome } from "./home.ts";
import { type Route, readRoute } from "./link.ts";
import { renderTakeAway } from "./take-away.ts";
import { currentTheme, toggleTheme } from "./theme.ts";
import { ViewPage } from "./view-page.ts";

interface Page {
  title: string;
  content: unknown;
}

function message(title: string, text: string): Page {
  return {
    title,
    content: html`<div class="prose"><h1>${title}</h1><p>${text} <a href="#/">Go to the home page.</a></p></div>`,
  };
}

function pageFor({ path: [name], values, isFromLaterRelease }: Route): Page {
  const theme = currentTheme();
  const view = findView(name ?? "");
  if (isFromLaterRelease) return message("This link needs a newer Riffle", `This copy is version ${version}.`);
  if (!name) return { title: "Sampling bias, seen and corrected", content: renderHome(theme) };
  if (name === "download") return { title: "Download", content: renderTakeAway() };
  if (name === "classroom") {
    // It is in this script, but its parsers are slow to set up, and other pages need not wait for them.
    import("../classroom/pages/classroom.ts");
    return { title: "Classroom", content: html`<riffle-classroom .route=${route} .theme=${theme}></riffle-classroom>` };
  }
  if (!view) return message("No such page", `Riffle has no page called “${name}”.`);
  const content = html`<riffle-view-page .view=${view} .linked=${values} .theme=${theme}></riffle-view-page>`;
  return { title: view.title, content: keyed(view, content) };
}

function frame({ content }: Page): TemplateResult {
  const labLinks = labs.map(({ title, views }) => {
    const isCurrent = views.some((view) => view.name === route.path[0]);
    return html`<a href="#/${views[0]?.name}" aria-current=${isCurrent ? "true" : nothing}>${title}</a>`;
  });
  const onToggle = (): void => {
    toggleTheme();
    show();
  };
  return html`<header>
      <a class="brand" href="#/">
        <svg viewBox="0 0 28 28" aria-hidden="true"><path d="M2 8q4-5 8 0t8 0t8 0M2 15q4-5 8 0t8 0t8 0M2 22q4-5 8 0t8 0t8 0"></path></svg>Riffle
      </a>
      <nav aria-label="Labs">${labLinks}<a href="#/classroom" aria-current=${route.path[0] === "classroom" ? "true" : nothing}>Classroom</a></nav>
      <button type="button" class="theme" aria-label="Switch between light and dark" @click=${onToggle}>
        <svg viewBox="0 0 20 20" aria-hidden="true"><circle cx="10" cy="10" r="8"></circle><path d="M10 2a8 8 0 0 1 0 16z"></path></svg>
      </button>
    </header>
    <main tabindex="-1">${content}</main>
    <footer>Riffle ${version} is free software under the MIT licence. Your files never leave this page.
      <a href="#/download">Use it offline, or in your own pages.</a></footer>`;
}

function show(): void {
  if (route.path[0] === "embed" && !route.isFromLaterRelease) return void render(renderFramed(route), document.body);
  const page = pageFor(route);
  document.title = `${page.title} · Riffle`;
  document.documentElement.dataset.theme = currentTheme();
  render(frame(page), document.body);
}

// A teacher's offline file opens on its class.
if (!location.hash && carriedPayload()) history.replaceState(null, "", "#/classroom");
let route = readRoute(location.hash);

// Compiling and the worker take longer than the page to render, so they start first.
core();
hostSeat();
customElements.define("riffle-view-page", ViewPage);
customElements.define("riffle-data-tools", DataTools);
customElements.define("riffle-embed-dialog", EmbedDialog);
addEventListener("hashchange", () => {
  const before = route.path.join();
  route = readRoute(location.hash);
  show();
  if (route.path.join() === before) return;
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
});
// A file that misses its box would otherwise replace the page, and everything loaded in it.
for (const type of ["dragover", "drop"]) {
  addEventListener(
    type,
    (event) => (event as DragEvent).dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}
show();
