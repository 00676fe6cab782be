// The user's files and their settings, kept while they move between views.

import { takesFile } from "../engine/catalogue.ts";
import type { Parameter, Values, View } from "../engine/types.ts";

const kept = new Map<string, string | Blob>();

/** Views that take files share a value where the parameter is the same one in both. */
function key(view: View, { name, label, kind, default: initial }: Parameter): string {
  const owner = view.parameters.some(takesFile) ? "" : view.name;
  return JSON.stringify([owner, name, initial, kind.type === "file" || [label, kind]]);
}

export function remember(view: View, values: Values): void {
  for (const parameter of view.parameters) {
    const value = values[parameter.name];
    if (value === undefined) kept.delete(key(view, parameter));
    else kept.set(key(view, parameter), value);
  }
}

export function recall(view: View): Values {
  const entries = view.parameters.map((parameter) => [parameter.name, kept.get(key(view, parameter))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function forget(): void {
  kept.clear();
}
