// The user's files and their settings, kept while they move between views.

import { isExample } from "../engine/arguments.ts";
import { takesFile } from "../engine/catalogue.ts";
import type { Parameter, Values, View } from "../engine/types.ts";

const kept = new Map<string, string | Blob>();

/** Views that take files share a value where the parameter is the same one in both. */
function key(view: View, { name, label, kind, default: initial }: Parameter): string {
  const owner = view.parameters.some(takesFile) ? "" : view.name;
  return JSON.stringify([owner, name, initial, kind.type === "file" || [label, kind]]);
}

/** A file that has been inspected is the natural baseline, and the other way round. */
const STANDS_IN: Record<string, string> = { file: "baseline", baseline: "file" };

export function remember(view: View, values: Values): void {
  // Each view has its own example, which would be the wrong data for the next.
  if (isExample(values)) return;
  for (const parameter of view.parameters) {
    const value = values[parameter.name];
    if (value === undefined) kept.delete(key(view, parameter));
    else kept.set(key(view, parameter), value);
  }
}

export function recall(view: View): Values {
  const standIn = (parameter: Parameter): string | Blob | undefined =>
    parameter.required ? kept.get(key(view, { ...parameter, name: STANDS_IN[parameter.name] ?? "" })) : undefined;
  const entries = view.parameters.map((parameter) => [
    parameter.name,
    kept.get(key(view, parameter)) ?? standIn(parameter),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function forget(): void {
  kept.clear();
}
