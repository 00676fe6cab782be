// Compiles the crate to WebAssembly, and writes it with its bindings to www/generated.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { TARGET } from "./setup.mjs";
import { must, root } from "./shell.mjs";

/**
 * `full` reads every format; `light` leaves out the heavy readers, for riffle.js.
 * @param {"full" | "light"} variant
 * @param {NodeJS.ProcessEnv} env
 * @returns {string} The folder written.
 */
export function buildWasm(variant, env) {
  const profile = variant === "light" ? "small" : "release";
  // This toolchain may not be the machine's own, so it keeps its own build folder.
  const cargo = ["--quiet", "--target-dir", "target/wasm"];
  // At opt-level "z" almost nothing is inlined, which halves the speed and saves little. A smaller stack brings the
  // data's addresses down to three bytes.
  const small = ["--no-default-features", "--", "-Cllvm-args=-inline-threshold=30", "-Clink-arg=-zstack-size=524288"];
  const features = variant === "light" ? small : [];
  const compiled = join(root, `target/wasm/${TARGET}/${profile}/riffle.wasm`);
  // Messages of panics would otherwise carry this machine's folders.
  const flags = [`--remap-path-prefix=${env.CARGO_HOME ?? join(env.HOME ?? "~", ".cargo")}=cargo`];
  const target = ["--lib", "--crate-type", "cdylib", "--target", TARGET, "--profile", profile];
  const config = ["--config", `target.${TARGET}.rustflags=${JSON.stringify(flags)}`];
  must("cargo", ["rustc", ...cargo, ...config, ...target, ...features], env);

  const folder = join(root, "www/generated", variant);
  const stamp = join(folder, "stamp");
  const digest = createHash("sha256")
    .update(readFileSync(compiled))
    .update(env.RIFFLE_PROFILE ?? "")
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return folder;
  mkdirSync(folder, { recursive: true });
  const xtask = ["run", ...cargo, "--package", "xtask", "--"];
  const wasm = join(folder, "riffle_bg.wasm");
  must("cargo", [...xtask, "bind", compiled, folder], env);
  must("cargo", [...xtask, "xz", wasm, join(folder, "riffle.wasm.xz")], env);
  writeFileSync(join(folder, "riffle.wasm.gz"), gzipSync(readFileSync(wasm), { level: 9, memLevel: 9 }));
  writeFileSync(stamp, digest);
  return folder;
}
