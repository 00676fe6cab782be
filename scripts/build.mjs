// `npm run build`. With --quick: one wasm for every output, compiled incrementally.

import { installPackages, wasmToolchain } from "./setup.mjs";
import { buildWasm } from "./wasm.mjs";

const isQuick = process.argv.includes("--quick");

installPackages();
const env = wasmToolchain();
console.error("Compiling Riffle. The first time takes a few minutes.");
const full = buildWasm("full", isQuick ? "quick" : "release", env);
const light = isQuick ? full : buildWasm("light", "small", env);
// Imported only now, because it needs the packages.
const { writeOutputs } = await import("./outputs.mjs");
await writeOutputs(full, light, !isQuick);
console.error("Built dist/");
