import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, saved, site, textFile } from "../browser/harness.mjs";
import { classroom, frozen, snippets, typicalMistake } from "./classroom.mjs";
import { answer, assertFits, play, settled, signIn, tabTo, viewsDrawn } from "./student.mjs";

const { Variant, builtIn, keyOf, outOf } = classroom;
const [first] = builtIn();
const phone = { viewport: { width: 360, height: 740 } };

test("a student follows a class link, errs, reloads, hands in, and carries on elsewhere", async (t) => {
  const page = await newPage(t);
  await page.goto(site + snippets[0].trim());
  await signIn(page, "Ana 7");
  assert.equal(await page.locator("h1").innerText(), "Week 3");
  assert.equal(await page.locator(".exercises li").count(), 2);
  await page.getByRole("link", { name: first.title }).click();
  await page.locator(".step").waitFor();

  const variant = new Variant(first, "ana7");
  const [guess, , copies, ceiling, ...rest] = first.steps;
  assert.equal(await page.locator("riffle-lab").count(), 0);
  await answer(page, guess, "all");
  await page.locator("riffle-lab input[type=number]").fill(String(variant.dealt.get("size").value));
  await page.getByText(`${await keyOf(variant, copies)} in effect`).waitFor();
  const [wrong] = await typicalMistake(variant, copies);
  for (const typed of ["lots", wrong, wrong]) await answer(page, copies, typed);
  await page.getByText("That is the red line").waitFor();
  await page.getByText("2 tries left").waitFor();
  assert.equal(
    await page.locator("riffle-lab input[type=number]").inputValue(),
    String(variant.dealt.get("size").value),
  );
  await assertAccessible(page);

  await page.reload();
  await page.getByText("2 tries left").waitFor();
  await play(page, variant, [copies]);
  await page.getByText("You had predicted:").waitFor();
  for (const typed of ["1", "2", "3"]) await answer(page, ceiling, typed);
  await page.getByText(`The answer: ${await keyOf(variant, ceiling)} copies`).waitFor();
  await play(page, variant, rest);
  await page.getByText("You scored 2.5 of 4").waitFor();
  const file = await saved(page, () => page.locator(".ending button").click());
  assert.equal(file.name, "riffle-ana7.json");

  const elsewhere = await newPage(t);
  await elsewhere.goto(`${site}#/classroom`);
  await elsewhere.locator("[type=file]").setInputFiles(textFile("cut.json", file.bytes.subarray(0, 90)));
  await elsewhere.getByText("cut.json was not opened. It is damaged").waitFor();
  await elsewhere.locator("[type=file]").setInputFiles(textFile(file.name, file.bytes));
  await elsewhere.getByText("Finished: 2.5 of 4").waitFor();
  await assertAccessible(elsewhere);

  await elsewhere.getByRole("button", { name: "Not you?" }).click();
  await signIn(elsewhere, "Ben");
  assert.equal(await elsewhere.locator(".exercises .tag").count(), 0);
  await elsewhere
    .locator("[type=file]")
    .setInputFiles(
      textFile(
        "old.json",
        JSON.stringify({ ...JSON.parse(file.bytes), exercises: { [first.id]: { variant: "", answers: {} } } }),
      ),
    );
  await elsewhere.getByText("Finished: 2.5 of 4").waitFor();
});

test("where storage is refused, a student is told and can still work", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("refused");
      },
    }),
  );
  await page.goto(`${site}#/classroom/exercise/${first.id}`);
  await signIn(page, "Ana");
  await page.getByText("will not keep your answers").waitFor();
  await play(page, new Variant(first, "Ana"), first.steps);
  await page.getByText("You scored 4 of 4").waitFor();
});

test("the first release's class link still opens, and a cut one says so", async (t) => {
  const page = await newPage(t);
  const link = frozen("class-link.txt").trim();
  await page.goto(site + link);
  await page.locator("[type=file]").setInputFiles(textFile("a.json", frozen("hand-in.json")));
  await page.getByText("Finished: 0.5 of 1").waitFor();
  assert.deepEqual(await page.locator(".exercises h2").allInnerTexts(), [first.title, "Tadpoles from a few ponds"]);
  await page.goto(site + link.slice(0, -40));
  await page.getByText("damaged or cut short").waitFor();
  await assertAccessible(page);
});

for (const exercise of builtIn()) {
  test(`${exercise.id} can be done by keyboard at 360 px`, async (t) => {
    const page = await newPage(t, phone);
    await page.goto(`${site}#/classroom/exercise/${exercise.id}`);
    await signIn(page, "Cy");
    await play(page, new Variant(exercise, "Cy"), exercise.steps);
    await page.getByText(`You scored ${outOf(exercise)} of`).waitFor();
    await tabTo(page, ".ending button");
    const file = await saved(page, () => page.keyboard.press("Enter"));
    assert.match(String(file.bytes), /Siblings repeat each other/);
    await viewsDrawn(page);
    await settled(page);
    await assertFits(page);
    await assertAccessible(page);
  });
}
