import { filesOf, findView } from "./catalogue.ts";
import { RiffleError } from "./driver.ts";
import type { Bindings } from "./instance.ts";
import type { Given, Values } from "./types.ts";

/** A script's parameters as a link would write them. Rust checks them from there. */
export function toValues(core: Bindings, view: string, parameters: object): Values {
  const write = (name: string, value: unknown): string | Blob => {
    const kind = findView(view)?.parameters.find((parameter) => parameter.name === name)?.kind.type;
    if (value instanceof Blob) return value;
    if (typeof value !== "object" || value === null) return String(value);
    if (Array.isArray(value)) return kind === "grid" ? value.join(";") : core.joinList(value.map(String));
    if (kind === "pairs") return core.joinList(Object.entries(value).map((pair) => pair.join("=")));
    const wanted = kind === "file" ? "a File or Blob" : "a number, text or list";
    throw new RiffleError(`${name} must be ${wanted}.`, name);
  };
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(given.map(([name, value]) => [name, write(name, value)]));
}

const exampleFiles = new WeakSet<Blob>();

export function isExample(values: Values): boolean {
  return Object.values(filesOf(values)).some((file) => exampleFiles.has(file));
}

/** The simulated files of a view's example, with the settings that go with them. */
export function exampleValues(core: Bindings, view: string): Values {
  const given: Given[] = core.example(view);
  const values = Object.fromEntries(
    given.map(({ name, text, bytes }) => [name, bytes ? new File([bytes], text) : text]),
  );
  for (const file of Object.values(filesOf(values))) exampleFiles.add(file);
  return values;
}
