// A student at the keyboard.

import assert from "node:assert/strict";
import { classroom } from "./classroom.mjs";

export function settled(page) {
  return page.waitForFunction(() => document.querySelector("h1") && !document.querySelector("[aria-busy=true]"), null, {
    timeout: 120_000,
  });
}

/** Presses Tab until the focus is on something that matches. */
export async function tabTo(page, selector) {
  for (let presses = 0; presses < 80; presses++) {
    if (await page.evaluate((selector) => document.activeElement.matches(selector), selector)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${selector}`);
}

export async function signIn(page, student) {
  await page.locator("[name=student]").waitFor();
  await tabTo(page, "[name=student]");
  await page.keyboard.type(student);
  await page.keyboard.press("Enter");
  await page.getByText("Working as").waitFor();
  await settled(page);
}

/** Answers the open question. */
export async function answer(page, step, text) {
  if (step.kind === "number") {
    await tabTo(page, ".answer input");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type(text);
  } else {
    await tabTo(page, ".step [type=radio]");
    await page.keyboard.press("Space");
    for (const _ of step.choices)
      if ((await page.evaluate(() => document.activeElement.value)) !== text) await page.keyboard.press("ArrowDown");
  }
  await page.keyboard.press("Enter");
  await settled(page);
}

/** Does these steps without a mistake. */
export async function play(page, variant, steps) {
  for (const step of steps) {
    if (step.kind === "explain") {
      await tabTo(page, ".step textarea");
      await page.keyboard.type("Siblings repeat each other.");
    } else if (step.kind !== "show") await answer(page, step, await classroom.keyOf(variant, step));
  }
}

/** Waits until every view on the page has drawn its result. */
export async function viewsDrawn(page) {
  for (const lab of await page.locator("riffle-lab").all()) {
    await lab.scrollIntoViewIfNeeded();
    await page.waitForFunction((lab) => lab.result, await lab.elementHandle(), { timeout: 120_000 });
  }
}

export async function assertFits(page) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${page.url()} overflows`);
}
