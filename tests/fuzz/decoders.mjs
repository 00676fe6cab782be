// For each decoder: how to make a damaged input, and what must hold of whatever it accepts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { parse, stringify } from "yaml";
import { frozen, classroom as www, zip } from "../classroom/classroom.mjs";

/** @typedef {import("./mutate.mjs").Mutator} Mutator */
/**
 * @template Input
 * @typedef {{ make: (mutator: Mutator) => Input, read: (input: Input) => Promise<unknown> }} Decoder
 */

const bindings = await www.core();
const frogs = { name: "frogs.yaml", text: frozen("exercise.yaml") };
const exercises = [www.readExercise(frogs), www.builtIn()[0]];
const project = JSON.parse(readFileSync(new URL("../fixtures/stored/project-1.riffle", import.meta.url), "utf8"));
const handIn = JSON.parse(frozen("hand-in.json"));
const trees = [frogs, ...www.builtIn().map(({ source }) => source)].map(({ text }) =>
  parse(text, { schema: "failsafe" }),
);

/** @param {import("./mutate.mjs").Tree} tree */
const toYaml = (tree) => stringify(tree, { aliasDuplicateObjects: false, lineWidth: 0 });

/**
 * @param {Mutator} mutator
 * @param {string} path
 * @param {Record<string, string>} values
 */
function damagedLink(mutator, path, values) {
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : JSON.stringify(value));
  const write = (/** @type {unknown} */ tree) =>
    `#/${path}?${new URLSearchParams(
      Object.entries(tree ?? {})
        .slice(0, 5000)
        .map(([name, value]) => [name, text(value)]),
    )}`;
  return mutator.document({ v: "1", ...values }, write);
}

/** @type {Decoder<string>} */
export const link = {
  make(mutator) {
    const view = mutator.pick(www.views);
    const preset = Object.fromEntries(mutator.pick([...view.presets, { values: [] }]).values);
    return damagedLink(mutator, view.name, Object.fromEntries(www.settings(view, preset)));
  },
  async read(hash) {
    const { path, values } = www.readRoute(hash);
    const view = www.views.find(({ name }) => name === path[0]);
    if (!view) throw new www.RiffleError("There is no such page.");
    const written = www.readRoute(www.viewHash(view, values));
    assert.deepEqual(Object.entries(written.values), www.settings(view, values));

    // The parameters are checked as a run checks them, but what passes is not computed.
    const files = view.parameters.filter(({ name, required }) => required && !(name in values));
    const run = new bindings.Run(view.name, [
      ...Object.entries(values).map(([name, text]) => ({ name, text, bytes: null })),
      ...files.map(({ name }) => ({ name, text: name, bytes: new Uint8Array(1) })),
    ]);
    const { parameters } = run;
    const refusal = parameters ? undefined : run.advance(0, false).refusal;
    run.free();
    if (refusal) throw new www.RiffleError(refusal.message);
    assert.equal(parameters.length, view.parameters.length);
    assert.ok(parameters.flat(2).every((value) => typeof value !== "number" || Number.isFinite(value)));
  },
};

/** @type {Decoder<string>} */
export const projectFile = {
  make(mutator) {
    const [{ name, gzip }] = project.files;
    const damaged = Buffer.from(mutator.bytes(Buffer.from(gzip, "base64"))).toString("base64");
    if (mutator.below(8) === 0) return JSON.stringify({ ...project, files: [{ name, gzip: damaged }] });
    const assign = { baseline: 0, mixture: 1, alpha: "0.01" };
    const files = [...project.files, { name: "catch.csv", gzip: gzipSync("a").toString("base64") }];
    return mutator.document(mutator.pick([project, { ...project, views: { ...project.views, assign }, files }]));
  },
  async read(text) {
    const { view, values } = await www.readProject(new File([text], "project.riffle"));
    assert.ok(values.has(view));
    for (const [view, given] of values) {
      assert.ok(www.views.includes(view));
      for (const [name, value] of Object.entries(given)) {
        const isFile = view.parameters.find((parameter) => parameter.name === name)?.kind.type === "file";
        assert.ok(typeof value === "string" || (isFile && value instanceof File), name);
      }
    }
  },
};

/** @type {Decoder<{ name: string, bytes: Uint8Array }>} */
export const handInFile = {
  make(mutator) {
    if (mutator.below(8) > 0) return { name: "a.json", bytes: Buffer.from(mutator.document(handIn)) };
    const entries = ["a.json", mutator.text("b/c.json").slice(0, 999)].map((name) => [name, frozen("hand-in.json")]);
    return { name: "class.zip", bytes: mutator.bytes(zip(entries)) };
  },
  async read({ name, bytes }) {
    const files = await www.readFiles([new File([bytes], name)], www.HAND_INS);
    for (const file of files) {
      if ("reason" in file) throw new www.Fault(file.reason);
      const read = www.readHandIn(file.text);
      assert.deepEqual(www.readHandIn(www.writeHandIn(read)), read);
    }
    const { students } = www.takeRoll(files);
    const marked = await Promise.all(exercises.map((exercise) => www.markExercise(exercise, students, () => {})));
    const { columns, rows } = www.gradebook(students, marked);
    assert.equal(bindings.packTable("gradebook", "", columns, rows).rows, students.length);
    for (const [, , mark, most] of rows) assert.ok(mark >= 0 && mark <= most);
    for (const { notes } of marked) for (const note of notes.values()) assert.match(note, /another variant/);
  },
};

/** @type {Decoder<string>} */
export const exerciseFile = {
  make: (mutator) => mutator.document(mutator.below(3) > 0 ? trees[0] : mutator.pick(trees), toYaml),
  async read(text) {
    const exercise = www.readExercise({ name: "a.yaml", text });
    // The other views can rightly take minutes.
    if ([...text.matchAll(/view: (.*)/g)].every(([, view]) => view === "effective-copies"))
      await www.checkAnswers(new www.Variant(exercise, "s1"));
  },
};

/** @type {Decoder<string>} */
export const classLink = {
  make(mutator) {
    const { values } = www.readRoute(frozen("class-link.txt").trim());
    const files = [frogs, { name: "creeks.csv", text: "a,b\n1,2\n" }];
    const pack = (/** @type {Uint8Array} */ own) =>
      `#/classroom?${new URLSearchParams({ ...values, own: Buffer.from(own).toString("base64url") })}`;
    return mutator.pick([
      () => damagedLink(mutator, "classroom", values),
      () => pack(mutator.bytes(gzipSync(JSON.stringify(files)))),
      () => pack(gzipSync(mutator.document(files))),
      () => pack(gzipSync(mutator.document(files))),
    ])();
  },
  async read(hash) {
    const { values } = www.readRoute(hash);
    const course = await www.openCourse(values, undefined);
    const asked = new Set(values.exercises?.split(",").filter(Boolean));
    assert.deepEqual(course?.exercises.map(({ id }) => id) ?? [], [...asked]);
  },
};
