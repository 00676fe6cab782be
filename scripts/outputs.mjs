// Writes dist/.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, bundleCss, readLabs } from "./bundle.mjs";
import { reference, types } from "./declarations.mjs";
import { root } from "./shell.mjs";

/**
 * The page, under a policy that lets nothing leave it.
 * @param {string} style
 * @param {string} scriptTag
 * @param {string} scriptSource
 * @returns {string}
 */
function page(style, scriptTag, scriptSource) {
  const policy = [
    "default-src 'none'",
    `script-src ${scriptSource} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "form-action 'none'",
    "base-uri 'none'",
  ];
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">\n<style>${style}</style>`;
  return readFileSync(join(root, "index.html"), "utf8")
    .replace("<!-- policy and style -->", () => head)
    .replace("<!-- script -->", () => scriptTag);
}

/**
 * @param {string} full The folder of the wasm with every reader.
 * @param {string} light The folder of the wasm for riffle.js.
 * @param {boolean} writesReference
 */
export async function writeOutputs(full, light, writesReference) {
  const [app, embed, api, style, labs] = await Promise.all([
    bundle("site/main.ts", "iife", full),
    bundle("embed.ts", "iife", light),
    bundle("api.ts", "esm", full),
    bundleCss(join(root, "www/site/site.css")),
    readLabs(full),
  ]);
  // Within a script element, "<!--" would change how the browser looks for its end.
  const inline = app.replaceAll("<!--", "\\x3c!--");
  const hash = `'sha256-${createHash("sha256").update(inline).digest("base64")}'`;
  const files = {
    "index.html": page(style, '<script src="app.js"></script>', "'self'"),
    "app.js": app,
    "riffle.html": page(style, `<script>${inline}</script>`, hash),
    "riffle.js": embed,
    "riffle.mjs": api,
    "riffle.d.mts": types(labs),
  };
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dist, name), text);
  if (writesReference) writeFileSync(join(root, "docs/reference.md"), reference(labs));
}
