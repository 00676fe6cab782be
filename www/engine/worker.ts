// The script of a worker, in a browser or in Node.

import { expose } from "comlink";
import { instantiate } from "./instance.ts";
import { Station } from "./station.ts";

const parent = (globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis) as EventTarget;

parent.addEventListener("message", async (event) => {
  const { module, port } = (event as MessageEvent<{ module: WebAssembly.Module; port: MessagePort }>).data;
  expose(new Station(await instantiate(module)), port);
  port.postMessage("ready");
});
