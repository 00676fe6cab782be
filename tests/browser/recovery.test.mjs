// After a cancel, a crash or running out of memory, the files and settings are in place and the next run works.

import assert from "node:assert/strict";
import { test } from "node:test";
import { example } from "../../dist/riffle.mjs";
import { click, give, newPage, outcome, saved, site } from "./harness.mjs";

/** @typedef {import("playwright-core").Page} Page */

const baseline = await (await example("check-baseline")).baseline.text();
const QUICK = { studies: 2, mixture_fish: 50 };
const SLOW = { studies: 1000, mixture_fish: 1000 };

/** Runs in the page and in each worker. `exhaust` really takes all the memory of the thread's latest instance. */
function equip() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    globalThis.exhaust = () => {
      const { memory, __wbindgen_malloc: allocate } = instance.exports;
      memory.grow(2 ** 16 - memory.buffer.byteLength / 2 ** 16);
      for (let size = 2 ** 24; size >= 1; ) {
        try {
          allocate(size, 1);
        } catch {
          size /= 4;
        }
      }
    };
    return instance;
  };
}

/**
 * A page with a host and one helper, which has analysed a file. Also gives that result's sentence.
 * @param {import("node:test").TestContext} t
 * @returns {Promise<[Page, string]>}
 */
async function open(t) {
  const page = await newPage(t);
  await page.addInitScript(equip);
  await page.addInitScript((equip) => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) =>
      createObjectURL(blob.type === "text/javascript" ? new Blob([`(${equip})();`, blob], { type: blob.type }) : blob);
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    addEventListener("error", (event) => event.message.includes("crash") && event.preventDefault());
  }, String(equip));
  await outcome(page, () => page.goto(`${site}#/mixture-coverage?v=1&seed=5&${new URLSearchParams(QUICK)}`));
  return [page, await outcome(page, () => give(page, "baseline", baseline, "creeks.csv"))];
}

/** @type {(page: Page, parameters: object) => Promise<void>} */
const set = (page, parameters) => page.locator("riffle-lab").evaluate((lab, given) => lab.set(given), parameters);

/** @type {(page: Page, summary: string) => Promise<void>} */
async function assertRecovers(page, summary) {
  assert.equal(await page.locator(".summary").textContent(), summary);
  assert.equal(await outcome(page, () => set(page, QUICK)), summary);
  const { baseline, seed } = await page.evaluate(() => riffle.at(-1).parameters);
  assert.deepEqual([baseline, seed, await page.evaluate(() => riffle.length)], ["creeks.csv", 5, 1]);
  assert.equal(await page.locator(".error, progress").count(), 0);
}

test("a slow run can be cancelled, even while it lends tasks, and never replaces a newer one", async (t) => {
  const [page, summary] = await open(t);
  await page.locator("riffle-lab").evaluate((lab) => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      postMessage.call(this, message, ...rest);
      if (message.path?.[0] !== "lend") return;
      MessagePort.prototype.postMessage = postMessage;
      lab.shadowRoot.querySelector(".working button").click();
    };
  });
  await set(page, SLOW);
  await page.getByText("Cancelled. The result below is from earlier settings.").waitFor();
  // The host answers in order, so by now it has answered the cancelled run.
  await page.workers()[0].evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
  assert.equal(await page.locator("progress").count(), 0);
  assert.equal(await page.locator(".summary").textContent(), summary);

  await click(page, "Run again");
  await page.locator('.summary[aria-busy="true"]').waitFor();
  assert.equal(await outcome(page, () => set(page, QUICK)), summary);
  await assertRecovers(page, summary);
});

test("the host or a helper can crash or run out of memory", async (t) => {
  const [page, summary] = await open(t);
  // In place of its next answer, since a worker that dies idle is replaced without a word.
  const crash = () => {
    MessagePort.prototype.postMessage = () => reportError(new Error("crash"));
  };
  const faults = [crash, () => exhaust()];
  let [host] = page.workers();
  for (const isHost of [false, true]) {
    for (const fault of faults) {
      const helper = () => page.workers().find((worker) => worker !== host);
      const message = await outcome(page, async () => {
        await set(page, SLOW);
        while (!(await helper()?.evaluate(() => "exhaust" in globalThis))) await page.waitForTimeout(20);
        const victim = isHost ? host : helper();
        await Promise.all([victim.waitForEvent("close"), victim.evaluate(fault)]);
      });
      assert.match(message, /computation stopped/);
      await page.getByRole("button", { name: "Run again" }).waitFor();
      const before = page.workers();
      await assertRecovers(page, summary);
      if (isHost) host = page.workers().find((worker) => !before.includes(worker));
    }
  }
});

test("the page's own instance can run out of memory in a figure, a table or an export", async (t) => {
  const [page, summary] = await open(t);
  const fails = async (/** @type {() => Promise<unknown>} */ act) => {
    await page.evaluate(() => exhaust());
    await act();
    await page.getByText("for want of memory").first().waitFor();
    for (const button of (await page.getByRole("button", { name: "Try again" }).all()).reverse()) await button.click();
    await page.locator(".error").waitFor({ state: "detached" });
  };
  // A figure that was only redrawn would fit where it had been.
  const lab = page.locator("riffle-lab");
  await lab.evaluate((lab) => Object.assign(lab, { controls: "none", figures: "none" }).updateComplete);
  await fails(() => lab.evaluate((lab) => lab.setAttribute("figures", "all")));
  assert.ok(
    await page.locator("canvas").evaluateAll((all) => all.length === 2 && all.every(({ width }) => width > 300)),
  );
  await fails(() => page.locator("riffle-table summary").first().click());
  assert.ok((await page.locator("tbody tr").count()) > 0);
  await fails(() => click(page, /Save as CSV/));
  assert.match(String((await saved(page, () => click(page, /Save as CSV/))).bytes), /coverage/);
  await assertRecovers(page, summary);
});
