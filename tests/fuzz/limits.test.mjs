// Small inputs that ask for a great deal, and others that once got past a decoder.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { classroom as www } from "../classroom/classroom.mjs";

/** @param {object} changes */
function openProject(changes) {
  const project = { format: "riffle-project", version: 1, view: "inspect", views: { inspect: {} }, files: [] };
  return www.readProject(new File([JSON.stringify({ ...project, ...changes })], "a.riffle"));
}

/** @param {{ name: string, text: string }[]} files */
function openClass(files) {
  return www.openCourse({ exercises: "a", own: gzipSync(JSON.stringify(files)).toString("base64url") }, undefined);
}

test("a project with a strange version, countless files or a bomb in it is refused", async () => {
  const file = (/** @type {number} */ bytes) => ({ name: "a", gzip: gzipSync(Buffer.alloc(bytes)).toString("base64") });
  assert.equal((await openProject({ files: [file(1)] })).view.name, "inspect");
  await assert.rejects(openProject({ version: { toString: 0 } }), /is damaged/);
  await assert.rejects(openProject({ views: { inspect: "a".repeat(2e6) } }), /is damaged/);
  await assert.rejects(openProject({ version: 2 }), /later Riffle/);
  await assert.rejects(openProject({ files: Array(20_000).fill(file(1)) }), /is damaged/);
  await assert.rejects(openProject({ files: Array(51).fill(file(1e7)) }), /unpacks to more than the limit of 500 MB/);
});

test("YAML that overflows its parser's stack is refused", async () => {
  const text = `a:\n  ${"b: ".repeat(20_000)}c\nd: e`;
  await assert.rejects(openClass([{ name: "a.yaml", text }]), /a.yaml, line \d: This is nested too deeply/);
});

test("a class link cannot unpack to more than a teacher can add", async () => {
  const exercise = { name: "a.yaml", text: "#".repeat(99_999) };
  await assert.rejects(openClass(Array(11).fill(exercise)), /1,000,000 characters in all/);
  await assert.rejects(openClass([{ name: "a.csv", text: "a".repeat(2e7) }]), /no exercise “a”/);
  const own = gzipSync(JSON.stringify([{ name: "a.csv", text: "a".repeat(31e6) }])).toString("base64url");
  await assert.rejects(www.openCourse({}, `exercises=a&own=${own}`), /damaged/);
});
