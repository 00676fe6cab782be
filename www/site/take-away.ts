// #/download: Riffle offline, and in other people's pages.

import { html, nothing, type TemplateResult } from "lit";
import { downloadButton, isHosted } from "./downloads.ts";

export function renderTakeAway(): TemplateResult {
  return html`<div class="title"><h1>Take Riffle with you</h1></div>
    <div class="cards">
      <section class="card">
        <h2>Offline</h2>
        <p>The whole app is one file. Open it with a double-click on any computer, with no network, or send it to a class.</p>
        ${downloadButton("riffle.html")}
      </section>
      <section class="card">
        <h2>In your own pages</h2>
        <p>One script puts live figures into HTML, Quarto, R Markdown or MyST. Press <strong>Embed</strong> on any view for the snippet.
          ${isHosted ? html`<a href="tutorial.html">Read an article made this way.</a>` : nothing}</p>
        ${downloadButton("riffle.js")}
      </section>
    </div>`;
}
