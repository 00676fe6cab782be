// The main flows in a stock Firefox, which Playwright cannot drive.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { example, run } from "../../dist/riffle.mjs";
import { findFirefox } from "../../scripts/browser.mjs";
import { serve } from "../../scripts/serve.mjs";
import { root } from "../../scripts/shell.mjs";

test("in Firefox", { skip: !findFirefox() && "Firefox is not installed" }, async (t) => {
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: findFirefox(), timeout: 120_000 });
  const site = await serve(join(root, "dist"));
  const folder = mkdtempSync(join(tmpdir(), "riffle-firefox-"));
  t.after(async () => {
    await firefox.close();
    site.close();
    rmSync(folder, { recursive: true });
  });
  const page = await firefox.newPage();
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1280, height: 900 });
  const result = async (isReady = "true") => {
    await page.waitForFunction(`(({ result }) => result && ${isReady})(document.querySelector("riffle-lab") ?? {})`);
    return page.$eval("riffle-lab", ({ result }) => ({ summary: result.summary, tables: { ...result.tables } }));
  };

  await t.test("the offline file draws, follows a slider and gives Node's numbers", async () => {
    await page.goto(`${pathToFileURL(join(root, "dist/riffle.html"))}#/exclusion?v=1&sets=4`);
    await result();
    await (await page.$("riffle-lab >>> input[type=range][name=fst]")).press("ArrowRight");
    const { tables } = await result("result.parameters.fst > 0.03");
    const fst = Number(new URLSearchParams((await page.evaluate(() => location.hash)).split("?")[1]).get("fst"));
    assert.deepEqual(tables.size, (await run("exclusion", { sets: 4, fst })).tables.size);
    assert.ok((await (await page.$("riffle-lab >>> canvas")).boundingBox()).height > 200);
  });

  await t.test("the site assigns the fish of two files", async () => {
    const files = await example("assign");
    await page.goto(`${site.address}#/assign`);
    for (const name of ["baseline", "mixture"]) {
      writeFileSync(join(folder, name), await files[name].text());
      await (await page.waitForSelector(`riffle-lab >>> input[name=${name}]`)).uploadFile(join(folder, name));
    }
    assert.equal((await result()).summary, (await run("assign", files)).summary);
  });

  await t.test("a student restores a hand-in and answers, and a teacher marks it", async () => {
    const frozen = (name) => join(root, "tests/classroom/frozen", name);
    const link = site.address + readFileSync(frozen("class-link.txt"), "utf8").trim();
    const shows = (text) =>
      page.waitForFunction((text) => document.querySelector("main").textContent.includes(text), {}, text);
    await page.goto(`${site.address}#/classroom/exercise/survey-budget`);
    await (await page.waitForSelector(".desk [type=file]")).uploadFile(frozen("hand-in.json"));
    await (await page.waitForSelector(".step [type=radio]")).press(" ");
    await page.keyboard.press("Enter");
    await (await page.waitForSelector(".answer input")).type("999\n");
    await shows("Not right: 999 riffles");
    await page.reload();
    await shows("2 tries left");
    await page.evaluate((link) => location.assign(link), link.replace("?", "/mark?"));
    await (await page.waitForSelector(".intake [type=file]")).uploadFile(frozen("hand-in.json"));
    await shows("1 student, mean 0.5 of 1");
  });

  await t.test("an article's embeds draw", async () => {
    await page.goto(`${site.address}tutorial.html`);
    assert.match((await result()).summary, /copies/);
  });
});
