// Judges answers. The student's page, the key and the marking page all come here.

import type { Candidate, Choice, ChoiceStep, NumberStep, Question } from "./exercise.ts";
import { rounded } from "./formula.ts";
import type { Variant } from "./variant.ts";

/** An answer may be this many standard errors from the simulated value, on top of `within`. */
const STANDARD_ERRORS = 3;
/** `within`, as a share of the answer, where the file gives none. */
const DEFAULT_WITHIN = 0.01;

export interface Verdict {
  /** The answer in words. */
  given: string;
  isRight: boolean;
  /** The mistake's name or the choice's id, where it is one that the exercise foresaw. */
  mistake: string | undefined;
  feedback: string;
}

/** Text that is no answer at all, and so costs no try. */
interface Unclear {
  advice: string;
}

export function withUnit(number: string, { unit }: NumberStep): string {
  return unit === "%" ? `${number}%` : `${number} ${unit}`.trim();
}

function readNumber(typed: string, { unit, whole }: NumberStep): number | Unclear {
  const text = typed.normalize("NFKC").toLowerCase().replace(unit.toLowerCase(), "").replace("−", "-").trim();
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text))
    return { advice: "Write thousands without a comma, and decimals with a point." };
  if (!/^[-+]?(\d{1,15}[.,]?\d*|[.,]\d+)$/.test(text)) return { advice: "Type one number, such as 12 or 0.5." };
  const number = Number(text.replace(",", "."));
  if (whole && !(Number.isInteger(number) && number >= whole[0] && number <= whole[1]))
    return { advice: `Give a whole number from ${whole[0]} to ${whole[1]}.` };
  return number;
}

/** A candidate's value, and how far from it an answer may lie. */
export async function reach(variant: Variant, step: NumberStep, { answer }: Candidate): Promise<[number, number]> {
  const { value, error } = await variant.evaluate(answer);
  const within = step.within ? (await variant.evaluate(step.within)).value : DEFAULT_WITHIN * Math.abs(value);
  return [value, within + STANDARD_ERRORS * error];
}

async function judgeNumber(dealt: Variant, step: NumberStep, typed: string): Promise<Verdict | Unclear> {
  const number = readNumber(typed, step);
  if (typeof number !== "number") return number;
  const variant = dealt.answering(number);
  const fits = async (candidate: Candidate, answer = number): Promise<boolean> => {
    if (candidate.when) return (await dealt.answering(answer).evaluate(candidate.when)).value !== 0;
    const [value, margin] = await reach(dealt, step, candidate);
    return Math.abs(answer - value) <= margin + 1e-9;
  };
  const given = withUnit(String(number), step);
  const verdict = async (isRight: boolean, feedback: Candidate["feedback"], mistake?: string): Promise<Verdict> => ({
    given,
    isRight,
    mistake,
    feedback: await variant.evaluate(feedback),
  });
  if (await fits(step.key)) return verdict(true, step.key.feedback);
  let nearest: { name: string; mistake: Candidate; distance: number } | undefined;
  for (const [name, mistake] of step.mistakes) {
    const distance = Math.abs(number - (await dealt.evaluate(mistake.answer)).value);
    if (distance < (nearest?.distance ?? Infinity) && (await fits(mistake))) nearest = { name, mistake, distance };
  }
  if (nearest) return verdict(false, nearest.mistake.feedback, nearest.name);
  if (step.unit === "%" && number > 0 && number < 1 && !step.whole && (await fits(step.key, 100 * number)))
    return { advice: "That looks like a share. Give it as a percentage, from 0 to 100." };
  return verdict(false, step.hint);
}

async function isRightChoice(variant: Variant, choice: Choice): Promise<boolean> {
  return (await variant.evaluate(choice.right)).value !== 0;
}

async function judgeChoice(variant: Variant, step: ChoiceStep, id: string): Promise<Verdict | Unclear> {
  const choice = step.choices.find((choice) => choice.id === id);
  if (!choice) return { advice: "Choose one of the answers first." };
  const isRight = await isRightChoice(variant, choice);
  const [given, feedback] = [await variant.evaluate(choice.say), await variant.evaluate(choice.feedback)];
  return { given, isRight, mistake: isRight ? undefined : id, feedback };
}

export function judge(variant: Variant, step: Question, answer: string): Promise<Verdict | Unclear> {
  return step.kind === "number" ? judgeNumber(variant, step, answer) : judgeChoice(variant, step, answer);
}

/** The right answer, as a student would give it. */
export async function keyOf(variant: Variant, step: Question): Promise<string> {
  if (step.kind === "number") return rounded((await variant.evaluate(step.key.answer)).value);
  for (const choice of step.choices) if (await isRightChoice(variant, choice)) return choice.id;
  throw step.text.place.fault("No choice is right. Mark one with “right: yes”.");
}

/** The verdict on the key itself, which must be that it is right. */
export async function solution(variant: Variant, step: Question): Promise<Verdict> {
  const key = await keyOf(variant, step);
  const verdict = await judge(variant, step, key);
  if ("advice" in verdict || !verdict.isRight)
    throw step.text.place.fault(`The answer ${key} fails its own check with ${variant.label || "these settings"}.`);
  return verdict;
}

/** A marked question's choices come in each student's own order. A prediction's often form a scale. */
export function choicesInOrder(variant: Variant, step: ChoiceStep): Choice[] {
  const place = ({ id }: Choice): number => variant.draw(`${step.id}\n${id}`);
  return step.kind === "predict" ? step.choices : step.choices.toSorted((one, other) => place(one) - place(other));
}

export interface Standing {
  verdicts: Verdict[];
  triesLeft: number;
  /** One for a right first try, and a half for a right later one. */
  mark: number;
}

function tries(step: Question): number {
  return step.kind === "number" ? 3 : step.kind === "choose" && step.choices.length > 2 ? 2 : 1;
}

/** Where a question stands after these answers. Nothing else is ever stored, so marks are always worked out anew. */
export async function standing(variant: Variant, step: Question, answers: string[]): Promise<Standing> {
  const verdicts: Verdict[] = [];
  for (const answer of answers.slice(0, tries(step))) {
    const verdict = await judge(variant, step, answer);
    // Only an edited file or exercise can have stored an unclear answer.
    const unclear = { given: answer, isRight: false, mistake: undefined };
    verdicts.push("advice" in verdict ? { ...unclear, feedback: verdict.advice } : verdict);
    if (verdicts.at(-1)?.isRight) return { verdicts, triesLeft: 0, mark: verdicts.length === 1 ? 1 : 0.5 };
  }
  return { verdicts, triesLeft: tries(step) - verdicts.length, mark: 0 };
}
