// The compiled module, and this thread's instance of it, which draws figures and reads tables.

import unpack from "riffle:unpack";
import packed from "riffle:wasm";
import { fromBase64 } from "./base64.ts";
import { type Bindings, instantiate } from "./instance.ts";

let compiled: Promise<WebAssembly.Module> | undefined;
let instance: Promise<Bindings> | undefined;

export function compile(): Promise<WebAssembly.Module> {
  compiled ??= new Response(unpack(fromBase64(packed))).arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  return compiled;
}

export function core(): Promise<Bindings> {
  instance ??= compile().then(instantiate);
  return instance;
}
