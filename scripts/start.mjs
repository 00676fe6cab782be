// `npm start`: builds, then serves on loopback.

import { join } from "node:path";
import { serve } from "./serve.mjs";
import { root } from "./shell.mjs";

await import("./build.mjs");
const { address } = await serve(join(root, "dist"), Number(process.env.PORT ?? 8080));
console.log(`Riffle is running at ${address}`);
