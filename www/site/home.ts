import { labs } from "riffle:labs";
import { html, type TemplateResult } from "lit";
import type { Lab } from "../engine/types.ts";
import { viewLinks } from "./menu.ts";

function renderLab(lab: Lab): TemplateResult {
  return html`<section class="card lab-card"><h2>${lab.title}</h2><p>${lab.blurb}</p>${viewLinks(lab)}</section>`;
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
      <div>
        <riffle-lab view="null-shift" theme=${theme} nulls="posterior,predictive" controls="family_size" figures="densities"></riffle-lab>
        <p class="muted">A test asks whether a fish belongs to a river, its <em>source</em>, by comparing it with a <em>null</em>:
          the scores expected of the river's residents. Sample a few families, and the usual null is wrong.
          <a href="#/null-shift">See why.</a></p>
      </div>
    </div>
    <div class="cards">${labs.map(renderLab)}</div>`;
}
