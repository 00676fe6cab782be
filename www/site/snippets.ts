// A view's exact state, as each kind of host takes it.

import { fileName, filesOf, settings } from "../engine/catalogue.ts";
import type { Values, View } from "../engine/types.ts";
import { type Download, isHosted } from "./downloads.ts";
import { absolute, LINK_VERSION, query } from "./link.ts";

export interface Embedding {
  view: View;
  values: Values;
  /** `theme`, `controls` and `figures`, where the author has chosen them. */
  display: [name: string, text: string][];
  /** What the picture for print shows. */
  description: string;
}

export interface Host {
  label: string;
  needs: Download;
  advice: string;
  /** Whether it has a picture for print, and can load data files. */
  isElement: boolean;
  snippet(embedding: Embedding): string;
}

const FRAME_HEIGHT = 900;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"`\n]/g, (letter) => ({ "&": "&amp;" })[letter] ?? `&#${letter.charCodeAt(0)};`);
}

function attributes({ view, values, display }: Embedding): [string, string][] {
  const files = Object.entries(filesOf(values)).map(([name, file]): [string, string] => [
    name,
    encodeURIComponent(fileName(file, name)),
  ]);
  return [["view", view.name], ["v", LINK_VERSION], ...display, ...files, ...settings(view, values)];
}

function opening(embedding: Embedding): string {
  const written = attributes(embedding).map(([name, text]) => `${name}="${escapeHtml(text)}"`);
  return `<script src="riffle.js"></script>\n<riffle-lab ${written.join(" ")}>`;
}

/** Raw blocks vanish from PDF and Word, and leave the picture between them. */
function pandoc(embedding: Embedding): string {
  const raw = (text: string): string => `\`\`\`{=html}\n${text}\n\`\`\``;
  const description = embedding.description.replace(/[\\[\]<>*_`$@&]/g, "\\$&");
  return `${raw(opening(embedding))}\n\n![${description}](${embedding.view.name}.png)\n\n${raw("</riffle-lab>")}`;
}

function frame({ view, values, display }: Embedding, isAbsolute: boolean): string {
  const hash = `#/embed/${view.name}?${query([...display, ...settings(view, values)])}`;
  const address = escapeHtml(isAbsolute ? absolute(hash) : `riffle.html${hash}`);
  return `<iframe src="${address}" title="${escapeHtml(view.question)}" width="100%" height="${FRAME_HEIGHT}" style="border: 0" data-external="1"></iframe>`;
}

const RESIZER = `<script>
addEventListener("message", ({ source, data }) => {
  for (const frame of document.querySelectorAll("iframe"))
    if (frame.contentWindow === source && data?.subject === "lti.frameResize") frame.height = data.height;
});
</script>`;

export const HOSTS: Host[] = [
  {
    label: "HTML",
    needs: "riffle.js",
    advice: "Put riffle.js and the picture beside your page. The picture stands in when the page is printed.",
    isElement: true,
    snippet: (embedding) =>
      `${opening(embedding)}\n  <img src="${embedding.view.name}.png" alt="${escapeHtml(embedding.description)}">\n</riffle-lab>`,
  },
  {
    label: "Quarto",
    needs: "riffle.js",
    advice:
      "Put riffle.js and the picture beside your .qmd file. HTML gets the live figure; PDF and Word get the picture.",
    isElement: true,
    snippet: pandoc,
  },
  {
    label: "R Markdown",
    needs: "riffle.js",
    advice:
      "Put riffle.js and the picture beside your .Rmd file. HTML gets the live figure; PDF and Word get the picture.",
    isElement: true,
    snippet: pandoc,
  },
  {
    label: "MyST",
    needs: "riffle-widget.mjs",
    advice: "For Jupyter Book 2. Put riffle-widget.mjs beside your page.",
    isElement: false,
    snippet: (embedding) =>
      `\`\`\`{anywidget} ./riffle-widget.mjs\n${JSON.stringify({ attributes: Object.fromEntries(attributes(embedding)) })}\n\`\`\``,
  },
  {
    label: "iframe",
    needs: "riffle.html",
    advice: "Put riffle.html beside your page. The script fits the frame to its content; one copy serves every frame.",
    isElement: false,
    snippet: (embedding) => `${frame(embedding, false)}\n${RESIZER}`,
  },
  {
    label: "LMS",
    needs: "riffle.html",
    advice: isHosted
      ? "Paste this into the HTML editor of Canvas, Moodle or the like."
      : "Upload riffle.html to your course, paste this into the HTML editor, and put the upload's address in place of riffle.html.",
    isElement: false,
    snippet: (embedding) => frame(embedding, isHosted),
  },
];
