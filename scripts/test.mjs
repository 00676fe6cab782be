// `npm test`: sets up and builds, then runs lint, types, Rust tests and browser tests.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { TARGET, wasmToolchain } from "./setup.mjs";
import { must, output, root } from "./shell.mjs";

await import("./build.mjs");
const { installBrowsers } = await import("./browser.mjs");
installBrowsers();

const env = wasmToolchain();
const clippy = ["clippy", "--quiet", "--target-dir", "target/wasm"];
must("cargo", ["fmt", "--all", "--check"], env);
must("cargo", [...clippy, "--workspace", "--all-targets", "--", "-Dwarnings"], env);
must("cargo", [...clippy, "--target", TARGET, "--no-default-features", "--", "-Dwarnings"], env);
must("npm", ["run", "--silent", "lint"]);
must("cargo", ["test", "--quiet"], output("cargo", ["--version"]) ? process.env : env);

const tests = readdirSync(join(root, "tests"), { recursive: true }).map((file) => join("tests", String(file)));
must(process.execPath, [
  "--test",
  "--test-concurrency=2",
  "--test-reporter=spec",
  ...tests.filter((file) => file.endsWith(".test.mjs")),
]);
