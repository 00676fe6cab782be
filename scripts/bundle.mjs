// Bundles www/ with esbuild. The modules called riffle:* are declared in www/engine/virtual.d.ts.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import { Marked } from "marked";
import temml from "temml";
import { root } from "./shell.mjs";

export const SITE = "site/main.ts";

/** @type {string} */
const version = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version;

/**
 * The declarations of the views, from the wasm itself.
 * @returns {Promise<import("../www/engine/types.ts").Lab[]>}
 */
export async function readLabs() {
  const folder = join(root, "www/generated/full");
  const bindings = await import(pathToFileURL(join(folder, "riffle.js")).href);
  bindings.initSync({ module: readFileSync(join(folder, "riffle_bg.wasm")) });
  const labs = bindings.labs();
  for (const lab of labs) for (const view of lab.views) view.parameters = view.parameters.flat();
  return labs;
}

/**
 * The declarations as a module, with each parameter that views share written once.
 * @param {import("../www/engine/types.ts").Lab[]} labs
 * @returns {string}
 */
function labsModule(labs) {
  const shared = [
    ...new Set(labs.flatMap((lab) => lab.views.flatMap((view) => view.parameters.map((one) => JSON.stringify(one))))),
  ];
  const places = JSON.stringify(labs, (key, value) =>
    key === "parameters" ? value.map((/** @type {object} */ one) => shared.indexOf(JSON.stringify(one))) : value,
  );
  // As rows, which spares every parameter its keys.
  const keys = Object.keys(JSON.parse(shared[0] ?? "{}"));
  const rows = shared.map((parameter) => JSON.stringify(Object.values(JSON.parse(parameter))));
  return `const keys = ${JSON.stringify(keys)};
    const shared = [${rows}].map((row) => Object.fromEntries(keys.map((key, index) => [key, row[index]])));
    export const version = "${version}", labs = ${places};
    for (const lab of labs) for (const view of lab.views) view.parameters = view.parameters.map((place) => shared[place]);`;
}

/**
 * wasm-bindgen's module holds one instance for good; inside a function it holds one for each call.
 * @param {string} folder
 */
function bindingsFactory(folder) {
  const source = readFileSync(join(folder, "riffle.js"), "utf8");
  const names = [...source.matchAll(/^export (?:class|function) (\w+)/gm)].map((match) => match[1]);
  const body = source.replace(/^export \{.*$/gm, "").replace(/^export /gm, "");
  return `export default function () {\n${body}\nreturn { ${names.join(", ")}, default: __wbg_init };\n}`;
}

/** @type {import("marked").TokenizerAndRendererExtension} */
const formula = {
  name: "formula",
  level: "inline",
  start: (text) => text.indexOf("$"),
  tokenizer(text) {
    const match = /^(\$\$?)([^$]+)\1/.exec(text);
    return match ? { type: "formula", raw: match[0], text: match[2], displayMode: match[1] === "$$" } : undefined;
  },
  renderer: ({ text, displayMode }) => temml.renderToString(text, { displayMode, throwOnError: true }),
};

/**
 * Markdown as HTML, with `$...$` and `$$...$$` as MathML.
 * @param {string} markdown
 * @returns {string}
 */
export function renderMarkdown(markdown) {
  return new Marked({ extensions: [formula] }).parse(markdown, { async: false });
}

function prose() {
  const folder = join(root, "www/prose");
  const pages = readdirSync(folder).map((file) => [
    basename(file, ".md"),
    renderMarkdown(readFileSync(join(folder, file), "utf8")),
  ]);
  return Object.fromEntries(pages);
}

function classroom() {
  const folder = join(root, "exercises");
  const names = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
  const exercises = names.sort().map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
  const guide = renderMarkdown(readFileSync(join(root, "docs/teaching.md"), "utf8"));
  // What scrolls sideways on a phone must take the keyboard's focus.
  return { exercises, guide: guide.replace(/<(pre|table)>/g, '<$1 tabindex="0">') };
}

/**
 * The wasm, compressed, in base64.
 * @param {string} folder
 * @param {"gzip" | "xz"} packing
 * @returns {string}
 */
export function packedWasm(folder, packing) {
  return readFileSync(join(folder, packing === "xz" ? "riffle.wasm.xz" : "riffle.wasm.gz"), "base64");
}

/**
 * @param {string} entry A file in www/.
 * @param {"iife" | "esm"} format
 * @param {string} folder The wasm and its bindings.
 * @param {"gzip" | "xz"} [packing] xz is for the files that have a size limit.
 * @returns {Promise<string>}
 */
export async function bundle(entry, format, folder, packing = "gzip") {
  /** @param {string} path */
  const standIn = (path) => ({ contents: `export { default } from "./${path}"`, resolveDir: join(root, "www") });
  /** @type {Record<string, () => Promise<esbuild.OnLoadResult>>} */
  const modules = {
    bindings: async () => ({ contents: bindingsFactory(folder) }),
    wasm: async () =>
      entry === SITE ? standIn("site/wasm-element.ts") : { contents: packedWasm(folder, packing), loader: "text" },
    unpack: async () => standIn(`engine/unpack-${packing}.ts`),
    worker: async () => ({ contents: await bundle("engine/worker.ts", "iife", folder), loader: "text" }),
    labs: async () => ({ contents: labsModule(await readLabs()) }),
    classroom: async () => ({ contents: JSON.stringify(classroom()), loader: "json" }),
    prose: async () => ({ contents: JSON.stringify(prose()), loader: "json" }),
  };
  /** @type {esbuild.Plugin} */
  const plugin = {
    name: "riffle",
    setup(build) {
      build.onResolve({ filter: /^riffle:/ }, ({ path }) => ({
        path: path.slice("riffle:".length),
        namespace: "riffle",
      }));
      build.onLoad({ filter: /./, namespace: "riffle" }, ({ path }) => modules[path]?.());
      build.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await bundleCss(path), loader: "text" }));
    },
  };
  const entryPoints = [join(root, "www", entry)];
  const options = { bundle: true, minify: true, write: false, target: "es2022", plugins: [plugin] };
  const { outputFiles } = await esbuild.build({ ...options, entryPoints, format, legalComments: "eof" });
  return outputFiles?.[0]?.text ?? "";
}

/**
 * @param {string} path
 * @returns {Promise<string>}
 */
export async function bundleCss(path) {
  const { outputFiles } = await esbuild.build({ entryPoints: [path], bundle: true, minify: true, write: false });
  return outputFiles[0]?.text ?? "";
}
