import { labs } from "riffle:labs";
import { html, type TemplateResult } from "lit";
import { isDataView } from "../engine/catalogue.ts";
import type { Lab, View } from "../engine/types.ts";

function renderLab({ title, blurb, views }: Lab): TemplateResult {
  const link = (view: View): TemplateResult =>
    html`<li><a href="#/${view.name}">${view.title}</a>${isDataView(view) ? html` <span class="tag">your data</span>` : ""}</li>`;
  return html`<section class="card"><h2>${title}</h2><p>${blurb}</p><ul>${views.map(link)}</ul></section>`;
}

export function renderHome(theme: string): TemplateResult {
  return html`<div class="hero">
      <div>
        <h1>How you sampled shapes what you conclude.</h1>
        <p class="lead">Riffle shows how sampling biases ecological inference, then runs the corrected analysis on your own files.</p>
        <p class="buttons">
          <a class="button primary" href="#/${labs[0]?.views[0]?.name}">Explore the biases</a>
          <a class="button" href="#/check-baseline">Analyse your data</a>
          <a class="button" href="#/classroom">Teach with it</a>
        </p>
        <p class="muted">It all runs in this page. No account, no install, and no file ever leaves your computer. <a href="#/download">It works offline too.</a></p>
      </div>
      <riffle-lab view="null-shift" theme=${theme} nulls="posterior,predictive" controls="family_size" figures="densities"></riffle-lab>
    </div>
    <div class="cards">${labs.map(renderLab)}</div>`;
}
