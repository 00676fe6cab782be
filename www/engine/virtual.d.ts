// Modules that scripts/bundle.mjs supplies.

declare module "riffle:bindings" {
  /** A new, unconnected copy of the bindings, so that an instance can be replaced after a trap. */
  export default function createBindings(): typeof import("../generated/full/riffle.js");
}

declare module "riffle:wasm" {
  /** Compressed, in base64. */
  const packed: string | Promise<string>;
  export default packed;
}

declare module "riffle:unpack" {
  export default function unpack(packed: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array>;
}

declare module "riffle:worker" {
  const source: string;
  export default source;
}

declare module "riffle:labs" {
  export const labs: import("./types.ts").Lab[];
  export const version: string;
}

declare module "riffle:prose" {
  const html: Record<string, string>;
  export default html;
}

declare module "riffle:classroom" {
  export const exercises: { name: string; text: string }[];
  /** docs/teaching.md as HTML. */
  export const guide: string;
}

declare module "*.css" {
  const text: string;
  export default text;
}
