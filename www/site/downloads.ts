// Copies of Riffle to take away. The page may fetch nothing, so it makes them from itself.

import { html, nothing } from "lit";
import { save } from "../element/save.ts";
import packedWasm from "./wasm-element.ts";
import { WIDGET_SUFFIX } from "./widget.mjs";

const head = document.head.innerHTML;
const app = document.currentScript;

/** Whether the rest of dist/ lies beside this page. */
export const isHosted: boolean = app?.hasAttribute("data-hosted") === true && location.protocol !== "file:";

/** riffle.js, which the offline file carries after the app. */
function library(): HTMLElement | null {
  return document.getElementById("riffle-js");
}

/** The whole app as one file, which can carry a text for `carriedPayload`. */
export async function offlineFile(payload?: string): Promise<Blob> {
  const json = JSON.stringify(payload)?.replaceAll("<", "\\u003c");
  const carried = json ? `<script type="application/json" id="riffle-payload">${json}</script>` : "";
  const wasm = `<script type="text/plain" id="riffle-wasm">${await packedWasm}</script>`;
  const body = [carried, "<script>", app?.textContent ?? "", "</script>", wasm, library()?.outerHTML ?? ""];
  return new Blob(['<!doctype html><html lang="en"><head>', head, "</head><body>", ...body, "</body></html>"], {
    type: "text/html",
  });
}

export function carriedPayload(): string | undefined {
  const json = document.getElementById("riffle-payload")?.textContent;
  return json ? JSON.parse(json) : undefined;
}

export type Download = "riffle.html" | "riffle.js" | "riffle-widget.mjs";

export function downloadButton(name: Download, label = `Download ${name}`): unknown {
  if (isHosted) return html`<a class="button" href=${name} download>${label}</a>`;
  // A class's copy, made from the site, has no riffle.js in it.
  if (name !== "riffle.html" && document.readyState !== "loading" && !library()) return nothing;
  const script = (): Blob =>
    new Blob([library()?.textContent ?? "", name === "riffle.js" ? "" : WIDGET_SUFFIX], { type: "text/javascript" });
  return html`<button type="button" @click=${async () => save(name === "riffle.html" ? await offlineFile() : script(), name)}>${label}</button>`;
}
