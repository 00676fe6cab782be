import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, newPage, offline, saved, site, textFile } from "../browser/harness.mjs";
import { classroom, snippets, typicalMistake, zip } from "./classroom.mjs";
import { assertFits, play, settled, signIn } from "./student.mjs";

const { Variant, builtIn, example, isMarked, keyOf, outOf, readOwn, writeHandIn } = classroom;
const [, frogs, creeks] = snippets;
const TAG = "<img src=x onerror=alert(1)>";
const FORMULA = "=1+2";

async function assertUsable(page) {
  await settled(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await assertFits(page);
  await assertAccessible(page);
}

/** Every answer right, but that a student who `errs` first makes each exercise's first typical mistake. */
async function handIn(student, name, errs, saved = "2027-03-01T10:00:00Z") {
  const exercises = new Map();
  for (const exercise of builtIn()) {
    const [variant, answers] = [new Variant(exercise, student), new Map()];
    for (const step of exercise.steps) {
      if (step.kind === "explain") answers.set(step.id, [name]);
      else if (step.kind !== "show") answers.set(step.id, [await keyOf(variant, step)]);
    }
    const step = exercise.steps.find(({ kind }) => kind === "number");
    if (errs) answers.get(step.id).unshift((await typicalMistake(variant, step))[0]);
    exercises.set(exercise.id, { variant: variant.label, answers });
  }
  return writeHandIn({ student, name, saved, exercises });
}

test("a teacher marks 200 hand-ins, with a damaged one, a duplicate, a formula and a tag", async (t) => {
  const entries = [];
  for (let number = 1; number <= 198; number++) {
    const name = [FORMULA, TAG][number - 1] ?? `Student ${number}`;
    entries.push([`${number}_submission/riffle.json`, await handIn(`s${number}`, name, number % 3 === 0)]);
  }
  entries.push(["late/riffle.json", await handIn("S 4", "Student 4", true, "2027-03-02T10:00:00Z")]);
  entries.push(["damaged/riffle.json", (await handIn("s199", "", false)).slice(0, 500)]);

  const page = await newPage(t);
  await page.goto(`${offline}#/classroom/mark`);
  await assertUsable(page);
  const started = Date.now();
  await page.locator("[type=file]").setInputFiles(textFile("submissions.zip", zip(entries.reverse())));
  await page
    .getByText(`Marked 198 students on ${builtIn().length} exercises. 1 file could`)
    .waitFor({ timeout: 240_000 });
  t.diagnostic(`marked in ${Date.now() - started} ms`);
  await page.getByText("damaged/riffle.json was not marked. It is damaged").waitFor();
  await page.getByText("S 4: 2 files").waitFor();
  assert.match(await page.locator(".commonest li").first().innerText(), /Counted the copies on paper.*67 of 198/s);

  const { bytes } = await saved(page, () => page.getByRole("button", { name: "Save the gradebook" }).click());
  const [header, ...rows] = String(bytes)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const most = builtIn().reduce((sum, exercise) => sum + outOf(exercise), 0);
  assert.deepEqual(header.slice(0, 6), ["id", "name", "mark", "out_of", "percent", "baseline-worth"]);
  assert.equal(rows.length, 198);
  for (const [id, , mark] of rows) {
    const erred = id === "S 4" || Number(id.slice(1)) % 3 === 0;
    assert.equal(Number(mark), erred ? most - builtIn().length / 2 : most, id);
  }
  assert.deepEqual([rows[0][1], rows[0].at(-1), rows[1][1]], [`'${FORMULA}`, `'${FORMULA}`, TAG]);

  await page
    .locator(".by-exercise details")
    .evaluateAll((folds) => folds.slice(0, 2).map((fold) => (fold.open = true)));
  await page.getByRole("cell", { name: TAG }).first().waitFor();
  await page.locator("dd", { hasText: TAG }).first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await assertUsable(page);
});

test("a teacher's own exercise reaches a student by link, and is marked and printed", async (t) => {
  const nested = frogs.replace(/text: .*/, `text: "${"- ".repeat(5000)}a"`);
  const text = nested.replace("You dip", `${TAG} [this](javascript:alert(1)) You dip`).replace("story: ", "story: So ");
  const [exercise] = readOwn([{ name: "frogs.yaml", text }]);
  const teacher = await newPage(t);
  await teacher.goto(`${site}#/classroom/teach`);
  await teacher.getByLabel("Class title").fill(TAG);
  await teacher.getByRole("checkbox", { name: builtIn()[0].title }).check();
  const add = (text) => teacher.locator("[type=file]").setInputFiles(textFile("frogs.yaml", text));
  await add(text.replace("table: copies", "table: worth"));
  await teacher.getByText("frogs.yaml, line 20:").waitFor();
  assert.equal(await teacher.locator("[name=link]").count(), 0);
  await add(text.replace("frog-ponds", builtIn()[0].id));
  await teacher.getByText("Give yours another").waitFor();
  await add(text);
  await teacher.getByText("passed its checks").waitFor();
  await teacher.reload();
  await teacher.getByText("2 exercises, about 22 minutes").waitFor();
  await assertUsable(teacher);

  const student = await newPage(t);
  await student.goto(await teacher.locator("[name=link]").inputValue());
  await student.getByRole("heading", { name: TAG }).waitFor();
  await student.getByRole("link", { name: exercise.title }).click();
  await student.locator(".goal").waitFor();
  await signIn(student, "Di");
  const variant = new Variant(exercise, "Di");
  await play(student, variant, exercise.steps);
  assert.ok((await student.locator(".story").innerText()).includes(TAG));
  assert.equal(await student.locator(".story :is(img, a)").count(), 0);
  const file = await saved(student, () => student.locator(".ending button").click());

  await teacher.getByRole("link", { name: "Mark hand-ins" }).click();
  await teacher.locator(".intake [type=file]").setInputFiles(textFile(file.name, file.bytes));
  await teacher.getByRole("row", { name: /^Di 1.0 5.0 20.0 1.0 / }).waitFor();

  await teacher.getByRole("link", { name: "Print sheets and keys" }).click();
  await teacher.getByLabel("IDs").fill("Di\nEd");
  await teacher.locator(".paper").nth(3).waitFor();
  assert.equal(await teacher.locator(".paper .key").count(), 0);
  assert.ok(
    await teacher
      .locator(".paper img")
      .evaluateAll((all) => all.length === 4 && all.every((image) => image.naturalWidth)),
  );
  await assertUsable(teacher);
  await teacher.getByLabel("Keys").check();
  const key = await keyOf(variant, exercise.steps.find(isMarked));
  await teacher.locator(".paper").nth(1).getByText(`${key} copies`, { exact: true }).waitFor();
  await assertUsable(teacher);
  await teacher.getByRole("link", { name: "Guide" }).click();
  await teacher.getByRole("heading", { name: "Write an exercise" }).waitFor();
  await assertUsable(teacher);
});

test("a class too large for a link goes out as an offline file, data and all", async (t) => {
  const data = await (await example("check-baseline")).baseline.text();
  const files = [
    { name: "ours.yaml", text: creeks },
    { name: "creeks.csv", text: data },
    { name: "notes.txt", text: randomBytes(20_000).toString("hex") },
  ];
  const teacher = await newPage(t);
  await teacher.goto(`${site}#/classroom/teach`);
  await teacher.locator("[type=file]").setInputFiles(files.map(({ name, text }) => textFile(name, text)));
  await teacher.getByText("too large for a link").waitFor();
  const { name, bytes } = await saved(teacher, () =>
    teacher.getByRole("button", { name: "Save the offline file" }).click(),
  );
  await teacher.getByRole("link", { name: "See it as a student" }).click();
  await teacher.getByRole("link", { name: "Our own baseline" }).waitFor();

  const folder = mkdtempSync(join(tmpdir(), "riffle-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), bytes);
  const student = await newPage(t, { offline: true });
  await student.goto(pathToFileURL(join(folder, name)).href);
  await student.getByRole("link", { name: "Our own baseline" }).click();
  await student.locator(".goal").waitFor();
  await signIn(student, "Flo");
  const [exercise] = readOwn(files);
  await student.locator("riffle-lab canvas").waitFor();
  await play(student, new Variant(exercise, "Flo"), exercise.steps);
  await student.getByText("You scored 1 of 1").waitFor();
});
