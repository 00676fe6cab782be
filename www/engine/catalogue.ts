import { labs } from "riffle:labs";
import type { Parameter, Values, View } from "./types.ts";

export const views: View[] = labs.flatMap((lab) => lab.views);

export function findView(name: string): View | undefined {
  return views.find((view) => view.name === name);
}

export function takesFile(parameter: Parameter): boolean {
  return parameter.kind.type === "file";
}

/** Whether the view is for users' files rather than a simulation. */
export function isDataView(view: View): boolean {
  return view.parameters.some((parameter) => parameter.required);
}

export function currentValue(parameter: Parameter, values: Values): string | Blob {
  return values[parameter.name] ?? parameter.default;
}

export function filesOf(values: Values): Record<string, Blob> {
  return Object.fromEntries(
    Object.entries(values).filter((entry): entry is [string, Blob] => typeof entry[1] !== "string"),
  );
}

export function hasFiles(values: Values): boolean {
  return Object.keys(filesOf(values)).length > 0;
}

export function fileName(file: Blob, fallback: string): string {
  return (file as File).name ?? fallback;
}

/** Every parameter but the files, so that later defaults cannot change what a link or embed means. */
export function settings(view: View, values: Values): [name: string, text: string][] {
  return view.parameters.flatMap((parameter): [string, string][] => {
    const value = currentValue(parameter, values);
    return typeof value === "string" && (value !== "" || !takesFile(parameter)) ? [[parameter.name, value]] : [];
  });
}
