// Writes dist/.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WIDGET_SUFFIX } from "../www/site/widget.mjs";
import { bundle, bundleCss, packedWasm, readLabs, renderMarkdown, SITE } from "./bundle.mjs";
import { reference, types } from "./declarations.mjs";
import { root } from "./shell.mjs";

/**
 * The script, safe inside a script element and in a page of any encoding.
 * @param {string} script
 * @returns {string}
 */
function portable(script) {
  /** @param {string} letter */
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return script.replace(/<(?=!--)|[\u0080-\uffff]/g, escaped);
}

/**
 * index.html with a head and a body.
 * @param {string} head
 * @param {string} body
 * @returns {string}
 */
function page(head, body) {
  const [start, middle, end] = readFileSync(join(root, "index.html"), "utf8").split(/<!-- (?:head|body) -->/);
  return start + head + middle + body + end;
}

/**
 * The site's policy: only the app runs, and nothing leaves the page.
 * @param {string} app
 * @returns {string}
 */
function policy(app) {
  const rules = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(app).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "form-action 'none'",
    "base-uri 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}">`;
}

/**
 * @param {string} full The folder of the wasm with every reader.
 * @param {string} light The folder of the wasm for riffle.js.
 */
export async function writeOutputs(full, light) {
  const [app, offlineApp, library, api, css, labs] = await Promise.all([
    bundle(SITE, "iife", full).then(portable),
    bundle(SITE, "iife", full, "xz").then(portable),
    bundle("embed.ts", "iife", light, "xz").then(portable),
    bundle("api.ts", "esm", full),
    bundleCss(join(root, "www/site/site.css")),
    readLabs(),
  ]);
  const style = `<style>${css}</style>`;
  /** @param {"gzip" | "xz"} packing */
  const wasm = (packing) => `<script type="text/plain" id="riffle-wasm">${packedWasm(full, packing)}</script>`;
  const tutorial = renderMarkdown(readFileSync(join(root, "www/tutorial.md"), "utf8"));
  const files = {
    "index.html": page(policy(app) + style, `<script data-hosted>${app}</script>${wasm("gzip")}`),
    "riffle.html": page(
      policy(offlineApp) + style,
      `<script>${offlineApp}</script>${wasm("xz")}<script type="text/plain" id="riffle-js">${library}</script>`,
    ),
    "riffle.js": library,
    "riffle-widget.mjs": library + WIDGET_SUFFIX,
    "riffle.mjs": api,
    "riffle.d.mts": types(labs),
    "tutorial.html": page(style, `<main class="prose article">${tutorial}</main><script src="riffle.js"></script>`),
  };
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dist, name), text);
  writeFileSync(join(root, "docs/reference.md"), reference(labs));
}
