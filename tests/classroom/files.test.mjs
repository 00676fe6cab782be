import assert from "node:assert/strict";
import { test } from "node:test";
import { classroom, frozen, snippets, zip } from "./classroom.mjs";

const { Variant, example, gradebook, judge, markExercise, readExercise, readFiles, readOwn, rehearse, takeRoll } =
  classroom;
const [, frogs, creeks] = snippets;
const read = (text) => readExercise({ name: "frogs.yaml", text });
const step = (exercise, id) => exercise.steps.find((step) => step.id === id);

async function marks(exercises, files) {
  const { students } = takeRoll(files);
  const marked = await Promise.all(exercises.map((exercise) => markExercise(exercise, students, () => {})));
  const { columns, rows } = gradebook(students, marked);
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

test("the manual's exercise takes the closed form, however it is typed", async () => {
  const exercise = read(frogs);
  await rehearse(exercise, 9);
  const variant = new Variant(exercise, "s1");
  const [ponds, size] = [...variant.dealt.values()].map(({ value }) => value);
  const copies = ((4 * ponds * size) / (size + 1)).toFixed(1);
  const say = (typed) => judge(variant, step(exercise, "worth"), typed);
  for (const typed of [copies, ` ${copies} Copies`, copies.replace(".", ",")]) assert.ok((await say(typed)).isRight);
  assert.equal((await say(String(Number(copies) + 1))).isRight, false);
  assert.equal((await say(String(2 * ponds * size))).mistake, "Counted every copy");
  for (const typed of ["", "about 12", "1,200", "1e999", "12 or 13"]) assert.ok((await say(typed)).advice, typed);
});

test("the manual's exercise on a teacher's data reads that file, and asks for it", async () => {
  const { baseline } = await example("check-baseline");
  const source = { name: "ours.yaml", text: creeks };
  const [exercise] = readOwn([source, { name: "Creeks.csv", text: await baseline.text() }]);
  await rehearse(exercise, 1);
  const { rate } = (await classroom.run("check-baseline", { baseline })).tables.accuracy.find(
    ({ method }) => method === "expected",
  );
  const say = (typed) => judge(new Variant(exercise, "s1"), step(exercise, "accuracy"), typed);
  assert.ok((await say(`${Math.round(100 * rate)} %`)).isRight);
  assert.match((await say(rate.toFixed(2))).advice, /percentage/);
  await assert.rejects(rehearse(readOwn([source])[0], 1), /line 8: Add the data file “creeks.csv”/);
});

test("an answer may be three standard errors out, carried through the formula", async () => {
  const exercise = read(
    frogs
      .replace("column: effective", "column: simulated, error: se")
      .replace("answer: copies", "answer: -10 * copies"),
  );
  const variant = new Variant(exercise, "s1");
  const [{ simulated, se }] = (await variant.outcome(step(exercise, "look").run)).tables.copies;
  const isRight = async (errors) =>
    (await judge(variant, step(exercise, "worth"), (-10 * (simulated + errors * se) - 0.5).toFixed(4))).isRight;
  assert.deepEqual([await isRight(2.9), await isRight(3.1)], [true, false]);
});

test("a fault in an exercise names its line", async () => {
  const faults = [
    ["riffle-exercise: 1", "riffle-exercise: 2", /needs a newer Riffle/],
    ["minutes: 10", "minuts: 10", /“minuts” does not belong here/],
    ["goal: See what", "goal: Aim: see what", /put it in quotes/],
    ["goal: See what", "goal: See #1 and what", /starts a comment/],
    ["ponds: [4, 5, 6]", "ponds: 4, 5, 6", /list in brackets/],
    ["  size: [5, 8, 10]", "\tsize: [5, 8, 10]", /Tabs/],
    ["  size: [5, 8, 10]", "  ponds: [5]", /“ponds” is given twice/],
    ["minutes: 10", `minutes: ${"[".repeat(20_000)}`, /nested too deeply/],
    ["view: effective-copies", "view: copies", /no view “copies”/],
    ["family_size: $", "clutch: $", /no setting “clutch”/],
    ["fish: ${ponds *", "fish: ${9999 *", /fish must be/],
    ["table: copies", "table: worth", /no table “worth”/],
    ["column: effective", "column: real", /no column “real”/],
    ["column: effective", "column: effective, row: { design: 1x1 }", /0 match design 1x1/],
    [
      "{ run: sample, table: copies, column: effective }",
      "copies + 1",
      /“copies” is not a variant or an earlier value/,
    ],
    ["answer: copies", "answer: copies ^ 2", /cannot use “\^”/],
    ["answer: copies", "answer: copies / 0", /comes to Infinity/],
    ["answer: copies", "answer: constructor.name", /not a formula/],
    ["answer: copies", "answer: answer", /not known here/],
    ["answer: 2 * ponds * size", "answer: copies + 0.1", /is taken as right/],
  ];
  for (const [before, after, message] of faults) {
    const line = frogs.slice(0, frogs.indexOf(before)).split("\n").length;
    const attempt = async () => rehearse(read(frogs.replace(before, () => after)), 1);
    await assert.rejects(attempt, { message: new RegExp(`^frogs.yaml, line ${line}: .*${message.source}`) }, after);
  }
});

test("an exercise reads the same however it was saved", async () => {
  const text = frogs.replace("Tadpoles from", "Têtards près de");
  const windows = text.replaceAll("\n", "\r\n");
  const saved = [
    Buffer.from(`\ufeff${windows}`),
    Buffer.from(`\ufeff${windows}`, "utf16le"),
    Buffer.from(windows, "latin1"),
  ];
  for (const bytes of saved) {
    const [exercise] = readOwn(await readFiles([new File([bytes], "frogs.txt")], classroom.OWN_FILES));
    assert.equal(exercise.title, "Têtards près de a few ponds");
    await rehearse(exercise, 1);
  }
});

test("the first release's exercise file and hand-in still open, and get the same marks", async () => {
  const exercises = [read(frozen("exercise.yaml")), classroom.builtIn().find(({ id }) => id === "baseline-worth")];
  const [row] = await marks(exercises, [{ name: "a.json", text: frozen("hand-in.json") }]);
  assert.deepEqual(
    [row.id, row["frog-ponds"], row["baseline-worth"], row.mark, row.notes],
    ["S 1024", 0.5, 2.5, 3, ""],
  );
});

test("marks come from the answers alone, and a borrowed hand-in is noticed", async () => {
  const file = JSON.parse(frozen("hand-in.json"));
  const mark = async (changes) =>
    (await marks([read(frozen("exercise.yaml"))], [{ name: "a", text: JSON.stringify({ ...file, ...changes }) }]))[0];
  const work = file.exercises["frog-ponds"];
  const withTries = (worth) => ({ mark: 9, exercises: { "frog-ponds": { ...work, mark: 9, answers: { worth } } } });
  assert.equal((await mark(withTries(["1", "2", "3", work.answers.worth[1]]))).mark, 0);
  assert.equal((await mark(withTries([work.answers.worth[1]]))).mark, 1);
  assert.equal((await mark({ student: "s1024" })).mark, 0.5);
  const borrowed = await mark({ student: "s1025" });
  assert.equal(borrowed.mark, 0);
  assert.match(borrowed.notes, /another variant/);
});

test("IDs, names and answers that JavaScript or a spreadsheet would act on stay text in the gradebook", async () => {
  const names = ["__proto__", "constructor", "=1+1", 'a,"b" ]]>'];
  const files = names.map((name) => {
    const work = { variant: name, answers: { [name]: [name], why: [name] } };
    const exercises = { [name]: work, "frog-ponds": work };
    return { name, text: JSON.stringify({ ...JSON.parse(frozen("hand-in.json")), student: name, name, exercises }) };
  });
  const rows = await marks([read(frozen("exercise.yaml"))], files);
  const bindings = await classroom.core();
  const table = bindings.packTable("gradebook", "", Object.keys(rows[0]), rows.map(Object.values));
  const lines = new bindings.Sheet(table.bytes).csv(0, rows.length).trim().split("\n");
  for (const cell of ["__proto__", "constructor", "'=1+1", '"a,""b"" ]]>"'])
    assert.ok(
      lines.some((line) => line.startsWith(`${cell},${cell},`) && line.endsWith(`,${cell},${cell}`)),
      cell,
    );
});

test("a file that is no hand-in is refused with the reason", () => {
  const good = frozen("hand-in.json");
  const reasons = [
    [good.slice(0, 200), /damaged/],
    [good.replace('"exercises": {', '"exercises": {"x": null,'), /damaged/],
    [good.replace("S 1024", " "), /damaged/],
    [good.replace('hand-in": 1', 'hand-in": 2'), /newer Riffle/],
    [good.replace('hand-in": 1', 'hand-in": { "toString": 0 }'), /damaged/],
    ["My essay", /not a Riffle hand-in/],
  ];
  for (const [text, reason] of reasons) assert.match(takeRoll([{ name: "a", text }]).refused[0].reason, reason);
});

test("a bad entry spoils only itself, and a zip past a limit is refused", async () => {
  const open = (bytes) => readFiles([new File([bytes], "class.zip")], classroom.HAND_INS);
  const entries = [
    ["broken", "abcdefgh"],
    ["a/", ""],
    ["__MACOSX/._b", "x"],
    ["a/é.json", "{}"],
    ["inner.zip", zip([["a", "{}"]])],
    ["big", "x".repeat(1e6 + 1)],
  ];
  const bytes = zip(entries);
  bytes[38] ^= 1;
  assert.deepEqual(await open(bytes), [
    { name: "broken", reason: "It is damaged or needs a password." },
    { name: "a/é.json", text: "{}" },
    { name: "inner.zip", reason: "It is an archive or an office document." },
    { name: "big", reason: "It is over the limit of 1 MB." },
  ]);
  const many = (count, text) => zip(Array.from({ length: count }, (_, index) => [`${index}`, text]));
  assert.match((await open(bytes.subarray(0, 100)))[0].reason, /damaged or cut short/);
  assert.match((await open(many(10_001, "")))[0].reason, /more than 10,000 files/);
  assert.match((await open(many(101, Buffer.alloc(1e6))))[0].reason, /more than 100 MB/);
});
