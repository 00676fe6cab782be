// The arithmetic of exercise files. A number carries its Monte Carlo error through every operation.

import jsep from "jsep";
import { listed, type Place } from "./source.ts";

export interface Quantity {
  value: number;
  /** Its standard error. */
  error: number;
}

export type Value = Quantity | string;
type Known = ReadonlyMap<string, Value>;

export interface Formula<Result = Value> {
  place: Place;
  /** The names that must be known before it can be evaluated. */
  names: string[];
  evaluate(known: Known): Result;
}

type Operation = (...operands: number[]) => number | boolean;

const OPERATORS: Record<string, (left: number, right: number) => number | boolean> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "**": (left, right) => left ** right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "&&": (left, right) => left !== 0 && right !== 0,
  "||": (left, right) => left !== 0 || right !== 0,
};
const FUNCTIONS = ["abs", "ceil", "exp", "floor", "log", "max", "min", "round", "sqrt"] as const;
const LONGEST_FORMULA = 500;

export function exact(value: number): Quantity {
  return { value, error: 0 };
}

/** A whole number in full, and any other to three figures. */
export function rounded(number: number): string {
  return String(
    Number.isInteger(number) || Math.abs(number) >= 100 ? Math.round(number) : Number(number.toPrecision(3)),
  );
}

function inProse(number: number): string {
  const text = Math.abs(number) >= 10_000 ? Math.round(number).toLocaleString("en") : rounded(number);
  return text.replace(/^-/, "−");
}

/** Errors are taken as independent: each operand is moved by its own in turn. */
function apply(operation: Operation, operands: Quantity[]): Quantity {
  const values = operands.map(({ value }) => value);
  const result = operation(...values);
  if (typeof result === "boolean") return exact(Number(result));
  const moves = operands.map(({ value, error }, at) => Number(operation(...values.with(at, value + error))) - result);
  return { value: result, error: Math.hypot(...moves) };
}

function toQuantity(value: Value, place: Place): Quantity {
  if (typeof value === "string") throw place.fault(`“${value}” is text, where a number is needed.`);
  return value;
}

function compile(tree: jsep.Expression, place: Place, names: string[]): (known: Known) => Value {
  const node = tree as jsep.CoreExpression;
  const part = (child: jsep.Expression): ((known: Known) => Value) => compile(child, place, names);
  const numeric = (combine: (operands: Quantity[]) => Value, children: jsep.Expression[]) => {
    const parts = children.map(part);
    return (known: Known): Value => combine(parts.map((evaluate) => toQuantity(evaluate(known), place)));
  };
  const operate = (operation: Operation, ...children: jsep.Expression[]): ((known: Known) => Value) =>
    numeric((operands) => apply(operation, operands), children);

  if (node.type === "Literal") return () => (typeof node.value === "string" ? node.value : exact(Number(node.value)));
  if (node.type === "Identifier") {
    names.push(node.name);
    return (known) => known.get(node.name) ?? "";
  }
  if (node.type === "UnaryExpression" && node.operator === "-") return operate((value) => -value, node.argument);
  if (node.type === "BinaryExpression") {
    const operator = OPERATORS[node.operator];
    if (operator) return operate(operator, node.left, node.right);
    throw place.fault(`A formula cannot use “${node.operator}”. It can use ${Object.keys(OPERATORS).join(" ")}.`);
  }
  if (node.type === "ConditionalExpression") {
    const [test, then, otherwise] = [part(node.test), part(node.consequent), part(node.alternate)];
    return (known) => (toQuantity(test(known), place).value ? then : otherwise)(known);
  }
  if (node.type === "CallExpression") {
    const percent = ([share]: Quantity[]): string => `${Number(((share?.value ?? 0) * 100).toFixed(1))}%`;
    const name = FUNCTIONS.find((name) => name === node.callee.name);
    if (node.callee.name === "percent") return numeric(percent, node.arguments);
    if (name) return operate(Math[name], ...node.arguments);
    throw place.fault(`The functions are ${listed([...FUNCTIONS, "percent"])}.`);
  }
  throw place.fault("This is not a formula. Write one such as “100 * rate / (size + 1)”, with a point for decimals.");
}

export function formula(text: string, place: Place): Formula {
  if (text.length > LONGEST_FORMULA) throw place.fault(`A formula can have at most ${LONGEST_FORMULA} characters.`);
  let tree: jsep.Expression;
  try {
    tree = jsep(text.replace(/^\$\{([^}]*)\}$/, "$1"));
  } catch (error) {
    throw place.fault(`The formula “${text}” cannot be read: ${(error as Error).message}.`);
  }
  const names: string[] = [];
  return { place, names, evaluate: compile(tree, place, names) };
}

export function numberFormula(text: string, place: Place): Formula<Quantity> {
  const { names, evaluate } = formula(text, place);
  const checked = (known: Known): Quantity => {
    const quantity = toQuantity(evaluate(known), place);
    if (!Number.isFinite(quantity.value)) throw place.fault(`“${text}” comes to ${quantity.value}.`);
    return quantity;
  };
  return { place, names, evaluate: checked };
}

export interface Template extends Formula<string> {
  /** The text with a gap for whatever differs between students. */
  blank: string;
}

/** Text in which each `${formula}` is replaced by its value. */
export function template(text: string, place: Place, write: (number: number) => string = inProse): Template {
  const parts = text.split(/\$\{([^}]*)\}/).map((part, index) => (index % 2 ? formula(part, place) : part));
  const show = (value: Value): string => (typeof value === "string" ? value : write(value.value));
  return {
    place,
    names: parts.flatMap((part) => (typeof part === "string" ? [] : part.names)),
    blank: parts.map((part) => (typeof part === "string" ? part : "…")).join(""),
    evaluate: (known) => parts.map((part) => (typeof part === "string" ? part : show(part.evaluate(known)))).join(""),
  };
}
