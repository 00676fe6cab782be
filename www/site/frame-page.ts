// #/embed/VIEW: a view without the site around it, for an iframe.

import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Route } from "./link.ts";

// Canvas LMS acts on this message, and the iframe snippet's script does the same.
const heights = new ResizeObserver(([entry]) => {
  const height = Math.ceil(entry?.contentRect.height ?? 0);
  if (height > 0) parent.postMessage({ subject: "lti.frameResize", height }, "*");
});

export function renderFramed(route: Route): unknown {
  const { theme, controls, figures, ...values } = route.values;
  const lab: TemplateResult = html`<main class="framed" ${ref((main) => (main ? heights.observe(main) : heights.disconnect()))}>
    <h1 class="unseen">Riffle</h1>
    <riffle-lab .view=${route.path[1] ?? "none"} .theme=${theme} .controls=${controls} .figures=${figures} .values=${values}></riffle-lab>
  </main>`;
  return keyed(route, lab);
}
