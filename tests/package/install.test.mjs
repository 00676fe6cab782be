// The package as a user gets it. With INSTALL_FROM_GIT=1, also by git URL, which compiles it afresh.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/shell.mjs";
import { newPage, outcome } from "../browser/harness.mjs";

const skip = !process.env.INSTALL_FROM_GIT && "set INSTALL_FROM_GIT=1";
const repository = pathToFileURL(root).href;
const block = (file, language) =>
  new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(readFileSync(join(root, file), "utf8"))[1];

function emptyFolder(t) {
  const cwd = mkdtempSync(join(tmpdir(), "riffle-user-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, npm_config_local_prefix: undefined };
  return {
    cwd,
    write: (name, text) => writeFileSync(join(cwd, name), text),
    run: (command, ...args) => execFileSync(command, args, { cwd, env, stdio: "pipe" }).toString(),
  };
}

async function checkInstalled(t, { cwd, write, run }, source) {
  write("package.json", "{}");
  run("npm", "install", "--no-audit", "--no-fund", source);
  write("manual.mjs", block("docs/api.md", "js"));
  assert.match(run("node", "manual.mjs"), /excludes.*best_source/s);

  const typed = `import { run } from "riffle-lab";
    (await run("exclusion", { designs: ["8x5"], nulls: ["predictive"] })).summary.trim();
    // @ts-expect-error
    run("exclusion", { nulls: ["best"] });
    // @ts-expect-error
    run("inspect");`;
  write("typed.mts", typed);
  run(
    process.execPath,
    join(root, "node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "typed.mts",
  );

  write(
    "page.html",
    '<script src="node_modules/riffle-lab/dist/riffle.js"></script><riffle-lab view="exclusion" sets="2"></riffle-lab>',
  );
  const page = await newPage(t);
  assert.match(await outcome(page, () => page.goto(pathToFileURL(join(cwd, "page.html")).href)), /excludes/);
  assert.ok(await page.locator("canvas").first().isVisible());
}

test("the tarball runs the manual's script in Node, has exact types, and draws in a page", async (t) => {
  const folder = emptyFolder(t);
  const tarball = folder.run("npm", "pack", "--silent", "--ignore-scripts", root).trim().split("\n").at(-1);
  await checkInstalled(t, folder, `./${tarball}`);
});

test("the package installs from a git URL", { skip }, (t) => checkInstalled(t, emptyFolder(t), `git+${repository}`));

test("a crate that depends on Riffle by git URL runs the README's example", { skip }, (t) => {
  const { cwd, write, run } = emptyFolder(t);
  mkdirSync(join(cwd, "src"));
  write(
    "Cargo.toml",
    `[package]\nname = "user"\nedition = "2024"\n[dependencies]\nriffle = { git = "${repository}" }\n`,
  );
  write("src/main.rs", block("README.md", "rust"));
  assert.match(run("cargo", "run", "--quiet"), /excludes/);
});
