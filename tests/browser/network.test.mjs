// Nothing leaves the page once it has loaded.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { click, newPage, offline, outcome, saved, site } from "./harness.mjs";

/**
 * Runs in the page: every way in which a script or injected markup could send something.
 * @param {string} address
 */
async function trySending(address) {
  const sends = (/** @type {string} */ url) => fetch(url, { mode: "no-cors" }).catch(() => {});
  document.body.insertAdjacentHTML(
    "beforeend",
    `<img src="${address}image"><iframe src="${address}frame"></iframe><video src="${address}media"></video>
     <object data="${address}object"></object><link rel="stylesheet" href="${address}sheet">
     <link rel="prefetch" href="${address}prefetch"><p style="background: url(${address}style)">.</p>
     <iframe name="posted"></iframe><form action="${address}form" target="posted"></form>`,
  );
  document.forms[0].submit();
  navigator.sendBeacon(`${address}beacon`);
  new WebSocket(`${address.replace("http", "ws")}socket`);
  const worker = new Worker(
    URL.createObjectURL(new Blob([`(${sends})("${address}worker").then(() => postMessage(0))`])),
  );
  await Promise.allSettled([
    sends(`${address}fetch`),
    import(`${address}script`),
    new FontFace("a", `url(${address}font)`).load(),
    new Promise((resolve) => worker.addEventListener("message", resolve)),
  ]);
}
const WAYS = "beacon fetch font form frame image media object prefetch script sheet socket style worker".split(" ");

for (const [name, address] of Object.entries({ "the site": site, "the offline file": offline })) {
  test(`${name} makes no request in the course of an analysis`, async (t) => {
    const page = await newPage(t);
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    assert.match(await outcome(page, () => page.goto(address)), /excludes/);
    await page.getByRole("link", { name: "Assign fish" }).click();
    await outcome(page, () => click(page, "Try a simulated example"));
    for (const button of ["Save report", "Save project", /Save as PNG/]) await saved(page, () => click(page, button));
    await page.getByRole("link", { name: "Classroom" }).click();
    await page.locator(".exercises").waitFor();
    assert.deepEqual(
      requests.filter((url) => !url.startsWith("blob:")),
      [address],
    );
  });
}

test("their policy stops every request that a page without it would send", async (t) => {
  const heard = new Set();
  const listener = createServer((request, response) => {
    heard.add(request.url.replace(/\W/g, ""));
    response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  t.after(() => listener.close().closeAllConnections());
  await once(listener, "listening");
  const address = `http://127.0.0.1:${listener.address().port}/`;

  for (const app of [site, offline]) {
    const page = await newPage(t);
    await page.goto(`${app}#/download`);
    await page.evaluate(trySending, `${address}leaked`);
  }
  const control = await newPage(t);
  await control.goto(`${site}absent`);
  await control.evaluate(trySending, address);
  for (let waits = 0; waits < 200 && heard.size < WAYS.length; waits++) await control.waitForTimeout(50);
  assert.deepEqual([...heard].sort(), WAYS);
});
