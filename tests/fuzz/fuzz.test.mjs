// Each decoder gives a valid value or a clear refusal, quickly. For a long run of one:
//   FUZZ_SECONDS=300 FUZZ_SEED=1000000 node --test-name-pattern=projectFile tests/fuzz/fuzz.test.mjs

import assert from "node:assert/strict";
import { test } from "node:test";
import { classroom as www } from "../classroom/classroom.mjs";
import * as decoders from "./decoders.mjs";
import { Mutator } from "./mutate.mjs";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 1);
const LEAST_INPUTS = 150;
const MOST_SECONDS_EACH = 2;
/** What JavaScript says of a bug. A decoder must not pass that on as its reason. */
const LEAKS = /call stack|Cannot (read|convert)|is not (a function|iterable)|Invalid \w+ length|unreachable/;

/** Not the clock, which a busy machine would stretch. */
const cpuSeconds = () => process.cpuUsage().user / 1e6;
const inherited = () => [Object, Array, String].map(({ prototype }) => Reflect.ownKeys(prototype));

for (const [name, { make, read }] of Object.entries(decoders)) {
  test(`${name}: a damaged one is read or clearly refused`, async (t) => {
    const [end, before] = [cpuSeconds() + SECONDS, inherited()];
    const findings = new Map();
    let [tried, refused] = [0, 0];
    for (; tried < LEAST_INPUTS || cpuSeconds() < end; tried++) {
      const seed = FIRST_SEED + tried;
      const input = make(new Mutator(seed));
      const started = cpuSeconds();
      await read(input).catch((error) => {
        const isRefusal = error instanceof www.Fault || error instanceof www.RiffleError;
        if (isRefusal && !error.cause && error.message.length > 10 && !LEAKS.test(error.message)) refused++;
        else findings.set(String(error).replace(/\d+/g, "N").slice(0, 120), seed);
      });
      if (cpuSeconds() - started > MOST_SECONDS_EACH) findings.set(`slow ${seed}`, seed);
    }
    t.diagnostic(`${tried} inputs, ${refused} refused`);
    assert.deepEqual(findings, new Map());
    assert.deepEqual(inherited(), before);
    assert.ok(refused > 0 && refused < tried);
  });
}
