// The classroom's logic in Node, and what its tests share.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { crc32, deflateRawSync } from "node:zlib";
import { bundle } from "../../scripts/bundle.mjs";
import { root } from "../../scripts/shell.mjs";

const folder = mkdtempSync(join(tmpdir(), "riffle-"));
const path = join(folder, "classroom.mjs");
writeFileSync(path, await bundle("../tests/classroom/entry.ts", "esm", join(root, "www/generated/full")));
export const classroom = await import(pathToFileURL(path).href);
rmSync(folder, { recursive: true });

const manual = readFileSync(join(root, "docs/teaching.md"), "utf8");
export const snippets = [...manual.matchAll(/^```\w+\n(.*?)^```/gms)].map((match) => match[1]);

export function frozen(name) {
  return readFileSync(join(root, "tests/classroom/frozen", name), "utf8");
}

/** A typical wrong answer to a question, and the mistake that it should be taken for. */
export async function typicalMistake(variant, step, which = 0) {
  if (step.kind === "number") {
    const [name, { answer }] = [...step.mistakes][which % step.mistakes.size];
    return [classroom.rounded((await variant.evaluate(answer)).value), name];
  }
  const key = await classroom.keyOf(variant, step);
  const wrong = step.choices.filter(({ id }) => id !== key);
  return Array(2).fill(wrong[which % wrong.length].id);
}

/** A zip of `[path, content]` entries. */
export function zip(entries) {
  const numbers = (width, ...values) =>
    Buffer.concat(values.map((value) => Buffer.from(Uint32Array.of(value).buffer, 0, width)));
  const [files, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of entries) {
    const [name, packed] = [Buffer.from(path), deflateRawSync(content)];
    const sizes = numbers(4, crc32(content), packed.length, Buffer.byteLength(content));
    const header = Buffer.concat([numbers(2, 20, 0x800, 8, 0, 33), sizes, numbers(2, name.length, 0)]);
    files.push(Buffer.concat([numbers(4, 0x04034b50), header, name, packed]));
    directory.push(numbers(4, 0x02014b50), numbers(2, 20), header, numbers(2, 0, 0, 0), numbers(4, 0, offset), name);
    offset += files.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const end = [numbers(4, 0x06054b50, 0), numbers(2, files.length, files.length), numbers(4, listing.length, offset)];
  return Buffer.concat([...files, listing, ...end, numbers(2, 0)]);
}
