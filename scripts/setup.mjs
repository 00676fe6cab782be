// Gets whatever a fresh clone is missing. It imports no package, since it is what installs them.

import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt, fail, must, output, root } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

export function installPackages() {
  const installed = join(root, "node_modules/.package-lock.json");
  const lock = join(root, "package-lock.json");
  if (existsSync(installed) && (!existsSync(lock) || statSync(installed).mtimeMs >= statSync(lock).mtimeMs)) return;
  must("npm", ["install", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--no-save"]);
}

/** @param {NodeJS.ProcessEnv} env */
function hasTarget(env) {
  const folder = output("rustc", ["--print", "target-libdir", "--target", TARGET], env);
  return folder !== undefined && existsSync(folder);
}

/**
 * The environment in which cargo can build for WebAssembly.
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmToolchain() {
  const prefix = join(root, ".toolchain");
  const local = { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  if (hasTarget(process.env)) return process.env;
  if (hasTarget(local)) return local;
  if (attempt("rustup", ["target", "add", TARGET]) && hasTarget(process.env)) return process.env;
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  for (const conda of ["micromamba", "mamba", "conda"]) {
    if (attempt(conda, ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]) && hasTarget(local))
      return local;
  }
  return fail(
    `Riffle needs Rust with the ${TARGET} target. Install rustup (https://rustup.rs) or micromamba, then try again.`,
  );
}
