// Running other programs. Like the set-up that uses it, this needs no package.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} options
 */
function spawn(command, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  return spawnSync(command, args, { cwd: root, shell: process.platform === "win32" && command === "npm", ...options });
}

/**
 * Runs a program in sight, and says whether it succeeded.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {boolean}
 */
export function attempt(command, args, env = process.env) {
  // Its output goes to stderr, because `npm pack` prints only the tarball's name on stdout.
  return spawn(command, args, { env, stdio: ["ignore", 2, 2] }).status === 0;
}

/**
 * Runs a program in sight, and exits if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function must(command, args, env = process.env) {
  if (spawn(command, args, { env, stdio: "inherit" }).status !== 0) fail(`Failed: ${command} ${args.join(" ")}`);
}

/**
 * What a program prints, or nothing if it fails or is not installed.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string | undefined}
 */
export function output(command, args, env = process.env) {
  const { status, stdout } = spawn(command, args, { env });
  return status === 0 ? stdout.toString().trim() : undefined;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
