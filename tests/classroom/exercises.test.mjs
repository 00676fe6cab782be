import assert from "node:assert/strict";
import { test } from "node:test";
import { classroom, typicalMistake } from "./classroom.mjs";

const { builtIn, checkAnswers, isMarked, judge, keyOf, rehearse, sampleVariants } = classroom;

for (const exercise of builtIn()) {
  test(`${exercise.id}: in every variant the key passes, and each typical mistake fails with its own feedback`, async () => {
    const count = [...exercise.variants.values()].reduce((product, options) => product * options.length, 1);
    const variants = sampleVariants(exercise, count);
    assert.ok(count >= 100);
    assert.equal(new Set(variants.map(({ label }) => label)).size, count);
    for (const variant of variants) {
      await checkAnswers(variant);
      for (const step of exercise.steps.filter(isMarked)) {
        const where = `${step.id} with ${variant.label}`;
        assert.equal((await judge(variant, step, await keyOf(variant, step))).isRight, true, where);
        const [answer, mistake] = await typicalMistake(variant, step);
        const verdict = await judge(variant, step, answer);
        assert.deepEqual([verdict.isRight, verdict.mistake], [false, mistake], where);
      }
    }
  });

  test(`${exercise.id}: it asks for a prediction first, and its views run`, async () => {
    const kinds = exercise.steps.map(({ kind }) => kind);
    assert.deepEqual([kinds[0], kinds[1], kinds.at(-1)], ["predict", "show", "explain"]);
    assert.ok(exercise.minutes >= 10 && exercise.minutes <= 20);
    await rehearse(exercise, 1);
  });
}
