// `npm run build`.

import { installPackages, wasmToolchain } from "./setup.mjs";
import { buildWasm } from "./wasm.mjs";

installPackages();
const env = wasmToolchain();
console.error("Compiling Riffle. The first time takes a few minutes.");
const full = buildWasm("full", env);
const light = buildWasm("light", env);
// Imported only now, because it needs the packages.
const { writeOutputs } = await import("./outputs.mjs");
await writeOutputs(full, light);
console.error("Built dist/");
