import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { example, run } from "../../dist/riffle.mjs";
import { findProgram } from "../../scripts/browser.mjs";
import { serve } from "../../scripts/serve.mjs";
import { assertAccessible, dist, newPage, offline, outcome, saved, site } from "./harness.mjs";

// An author's site: a second origin, which sends no CORS headers.
const folder = mkdtempSync(join(tmpdir(), "riffle-host-"));
cpSync(dist, folder, { recursive: true });
const host = await serve(folder);
after(() => {
  host.close();
  rmSync(folder, { recursive: true });
});

const SCRIPT = `<script src="${site}riffle.js"></script>`;
const LAB = '<riffle-lab view="exclusion" designs="8x5" sets="4"></riffle-lab>';
const expected = (await run("exclusion", { designs: ["8x5"], sets: 4 })).summary;

function visit(page, body) {
  writeFileSync(join(folder, "page.html"), `<!doctype html>${body}`);
  return outcome(page, () => page.goto(`${host.address}page.html`));
}

test("an element from another origin, loaded twice, neither takes nor leaks styles", async (t) => {
  const page = await newPage(t);
  const style = "<style>* { color: red; letter-spacing: 9px; text-transform: uppercase } p { display: none }</style>";
  assert.equal(await visit(page, `${style}${SCRIPT}${LAB}${SCRIPT}<button>host</button>`), expected);
  const styleOf = (selector) => page.locator(selector).evaluate((element) => ({ ...getComputedStyle(element) }));
  const summary = await styleOf(".summary");
  assert.deepEqual([summary.display, summary.letterSpacing, summary.textTransform], ["block", "normal", "none"]);
  assert.equal((await styleOf("body > button")).borderRadius, "0px");
  assert.equal(await page.locator("canvas").count(), 2);
});

test("attributes are live, choose what shows, and leave the address alone", async (t) => {
  const page = await newPage(t);
  await visit(page, SCRIPT + LAB.replace(">", ' controls="fst" figures="unsampled" theme="dark" id="lab" data-x="1">'));
  assert.deepEqual(
    [await page.locator(".field").count(), await page.locator("canvas").count(), await page.locator(".dark").count()],
    [1, 1, 1],
  );
  const change = (name, value) =>
    outcome(page, () => page.locator("#lab").evaluate((lab, pair) => lab.setAttribute(...pair), [name, value]));
  assert.match(await change("designs", "4x10"), /4 families of 10/);
  await change("view", "self-assignment");
  assert.equal(await page.evaluate(() => riffle.at(-1).tables.accuracy[0].design), "4x10");
  assert.match(await change("fts", "0.1"), /no parameter "fts"/);
  assert.equal(page.url(), `${host.address}page.html`);
});

test("data comes from the author's address, or as a File set before the script loads", async (t) => {
  const page = await newPage(t);
  const { baseline } = await example("check-baseline");
  writeFileSync(join(folder, "fish.csv"), await baseline.text());
  const { summary } = await run("inspect", { file: new File([baseline], "fish.csv") });
  assert.equal(await visit(page, `${SCRIPT}<riffle-lab view="inspect" file="fish.csv"></riffle-lab>`), summary);
  const early = `<script>document.querySelector("riffle-lab").file = new File([${JSON.stringify(await baseline.text())}], "fish.csv")</script>`;
  assert.equal(await visit(page, `<riffle-lab view="inspect"></riffle-lab>${early}${SCRIPT}`), summary);
  assert.match(
    await visit(page, `${SCRIPT}<riffle-lab view="inspect" file="absent.csv"></riffle-lab>`),
    /absent.csv could not be loaded/,
  );
});

test("where a policy forbids workers, the page computes the same result itself", async (t) => {
  const page = await newPage(t);
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${site} 'wasm-unsafe-eval'">`;
  assert.equal(await visit(page, policy + SCRIPT + LAB), expected);
  assert.equal(page.workers().length, 0);
});

test("elements share their workers, and compute only when scrolled near", async (t) => {
  const page = await newPage(t);
  await visit(page, `${SCRIPT}${LAB}${`<div style="height: 3000px"></div>${LAB}`.repeat(9)}`);
  const labs = page.locator("riffle-lab");
  assert.equal(await labs.evaluateAll((labs) => labs.filter((lab) => lab.result).length), 1);
  for (let index = 1; index < 10; index++) {
    assert.equal(await outcome(page, () => labs.nth(index).scrollIntoViewIfNeeded()), expected);
  }
  assert.ok(page.workers().length <= (await page.evaluate(() => navigator.hardwareConcurrency)));
});

test("a sandboxed frame computes, reports its height, and offers exports as text", async (t) => {
  const page = await newPage(t);
  const listener = "<script>addEventListener('message', ({ data }) => (window.resize = data))</script>";
  const address = `${site}#/embed/exclusion?v=1&designs=8x5&sets=4&figures=size`;
  writeFileSync(
    join(folder, "page.html"),
    `${listener}<iframe sandbox="allow-scripts" width="800" height="850" src="${address}"></iframe>`,
  );
  await page.goto(`${host.address}page.html`);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: /Save as SVG/ }).click();
  assert.match(await frame.locator("dialog textarea").inputValue(), /^<svg/);
  assert.equal(await frame.locator(".summary").textContent(), expected);
  assert.equal(await frame.locator("header").count(), 0);
  const height = Math.ceil((await frame.locator("main").boundingBox()).height);
  await page.waitForFunction(
    (height) => window.resize?.subject === "lti.frameResize" && resize.height === height,
    height,
  );
});

test("each snippet of the offline file's Embed dialog works with the file it offers", async (t) => {
  const [app, page] = [await newPage(t), await newPage(t)];
  await outcome(app, () => app.goto(`${offline}#/exclusion?v=1&designs=8x5&sets=4`));
  await app.getByRole("button", { name: "Embed" }).click();
  await assertAccessible(app);
  const snippet = async (label) => {
    await app.getByRole("button", { name: label, exact: true }).click();
    const { name, bytes } = await saved(app, () => app.getByRole("button", { name: /Download riffle/ }).click());
    if (name !== "riffle.html") assert.ok(bytes.equals(readFileSync(join(dist, name))), name);
    writeFileSync(join(folder, name), bytes);
    return app.getByLabel("Snippet").inputValue();
  };

  assert.equal(await visit(page, await snippet("HTML")), expected);
  const picture = await saved(app, () => app.getByRole("button", { name: "Download the picture" }).click());
  writeFileSync(join(folder, picture.name), picture.bytes);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await page.locator("img").isVisible(), await page.locator(".summary").isVisible()], [true, false]);
  await page.emulateMedia({ media: "screen" });

  const pandoc = (input, ...options) =>
    execFileSync("pandoc", options, { input, cwd: folder, maxBuffer: 1e8, stdio: "pipe" }).toString();
  const markdown = await snippet("Quarto");
  assert.equal(await snippet("R Markdown"), markdown);
  await t.test("through pandoc", { skip: !findProgram(["pandoc"]) && "pandoc is not installed" }, async () => {
    assert.equal(await visit(page, pandoc(markdown, "--self-contained", "--metadata=title:Lesson")), expected);
    assert.match(pandoc(markdown, "--to=latex"), /includegraphics.*exclusion.png/);
  });

  const [, module, model] = /\{anywidget\} (\S+)\n(.*)\n/.exec(await snippet("MyST"));
  const mount = `import widget from "${module}"; widget.render({ model: { get: (key) => (${model})[key] }, el: document.body });`;
  assert.equal(await visit(page, `<body><script type="module">${mount}</script>`), expected);

  for (const label of ["iframe", "LMS"]) {
    writeFileSync(join(folder, "page.html"), await snippet(label));
    await page.goto(`${host.address}page.html`);
    await page.frameLocator("iframe").getByText(expected).waitFor();
    if (label === "iframe") await page.locator('iframe:not([height="900"])').waitFor();
  }
});

test("the HTML in the authors' manual and the example article draw", async (t) => {
  const page = await newPage(t, { viewport: { width: 900, height: 6000 } });
  const manual = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
  const snippets = [...manual.matchAll(/^```html\n(.*?)^```/gms)].map((match) => match[1]);
  assert.ok(snippets.length >= 3);
  writeFileSync(join(folder, "baseline.csv"), await (await example("check-baseline")).baseline.text());
  for (const snippet of [...snippets, readFileSync(join(dist, "tutorial.html"), "utf8")]) {
    writeFileSync(join(folder, "page.html"), snippet);
    await page.goto(`${host.address}page.html`);
    const root = snippet.startsWith("<iframe") ? page.frameLocator("iframe") : page;
    await root.locator("canvas").first().waitFor();
    for (const lab of await root.locator("riffle-lab").all())
      await lab.locator('.headline[aria-busy="false"] canvas').waitFor();
    assert.equal(await root.locator(".error").count(), 0);
  }
  await assertAccessible(page);
});
