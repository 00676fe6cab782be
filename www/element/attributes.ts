// From an element's attributes to a view's parameters.

import { RiffleError } from "../engine/driver.ts";
import type { Values, View } from "../engine/types.ts";

const RESERVED = "view theme controls figures v class is exportparts itemid itemprop itemref itemscope itemtype";

/** HTML's own attributes are the properties of every element. */
function ownAttributes(): Set<string> {
  const names = new Set(RESERVED.split(" "));
  for (const property in HTMLElement.prototype) names.add(property.toLowerCase());
  return names;
}

const notParameters = ownAttributes();

/** A file that the embedding page's author gave by its address. */
class Address extends Blob {
  name: string;
  #file: Promise<File> | undefined;
  #url: string;

  constructor(url: string) {
    super();
    this.#url = url;
    this.name = url.startsWith("data:") ? "data" : (url.split(/[?#]/)[0]?.split("/").pop() ?? url);
  }

  fetch(parameter: string): Promise<File> {
    this.#file ??= fetch(this.#url)
      .then(async (response) => {
        if (!response.ok) throw new Error(`status ${response.status}`);
        return new File([await response.blob()], this.name);
      })
      .catch((error) => {
        this.#file = undefined;
        throw new RiffleError(`${parameter}: ${this.name} could not be loaded (${error.message}).`, parameter);
      });
    return this.#file;
  }
}

/** The parameter that an attribute stands for. A misspelt one is passed on, to be refused by name. */
export function parameterName(view: View, attribute: string): string | undefined {
  const name = attribute.replaceAll("-", "_");
  if (view.parameters.some((parameter) => parameter.name === name)) return name;
  return /^[a-z][a-z\d_]*$/.test(attribute) && !notParameters.has(attribute) ? attribute : undefined;
}

export function attributeValue(view: View, name: string, text: string): string | Blob {
  const kind = view.parameters.find((parameter) => parameter.name === name)?.kind;
  const isAddress = kind?.type === "file" && text !== "" && !kind.of.some(({ value }) => value === text.toLowerCase());
  return isAddress ? new Address(text) : text;
}

export async function withFilesLoaded(values: Values): Promise<Values> {
  const load = async ([name, value]: [string, string | Blob]): Promise<[string, string | Blob]> => [
    name,
    value instanceof Address ? await value.fetch(name) : value,
  ];
  return Object.fromEntries(await Promise.all(Object.entries(values).map(load)));
}

/** The names in `controls` or `figures`; nothing if the attribute is absent, which means all. */
export function chosenNames(attribute: string | null): string[] | undefined {
  return attribute === null || attribute === "all"
    ? undefined
    : attribute.split(/[\s,]+/).filter((name) => name !== "none" && name !== "");
}
