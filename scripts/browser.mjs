// Finds the browsers for the tests and the benchmark, or gets them.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { attempt, fail } from "./shell.mjs";

/**
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** @returns {string | undefined} */
function findChromium() {
  const others = [chromium.executablePath(), "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"];
  return (
    process.env.CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome"]) ?? others.find(existsSync)
  );
}

/**
 * Installs Debian packages, where this is root on Debian.
 * @param {string[]} packages
 * @returns {boolean}
 */
function installDebian(packages) {
  const install = ["install", "-y", "-qq", "--no-install-recommends", ...packages];
  return process.getuid?.() === 0 && attempt("apt-get", ["update", "-qq"]) && attempt("apt-get", install);
}

export const findFirefox = () => process.env.FIREFOX ?? findProgram(["firefox-esr", "firefox"]);

/** Chromium is needed; the tests that use Firefox and pandoc are skipped without them. */
export function installBrowsers() {
  if (!findFirefox() || !findProgram(["pandoc"])) installDebian(["firefox-esr", "pandoc"]);
  if (findChromium()) return;
  if (!installDebian(["chromium", "fonts-liberation"]))
    attempt("node", ["node_modules/playwright-core/cli.js", "install", "chromium"]);
  if (!findChromium()) fail("No Chromium was found. Install one, or set CHROMIUM to its path.");
}

/** @returns {Promise<import("playwright-core").Browser>} */
export function launchChromium() {
  return chromium.launch({ executablePath: findChromium() ?? "", args: ["--disable-gpu", "--disable-quic"] });
}
