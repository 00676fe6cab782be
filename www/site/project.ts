// Project files: the user's data and every choice made about it. docs/formats.md gives the layout.

import { version } from "riffle:labs";
import { fileName, filesOf, findView, settings, takesFile, views } from "../engine/catalogue.ts";
import { MAX_FILE_BYTES, RiffleError } from "../engine/driver.ts";
import type { Values, View } from "../engine/types.ts";
import { pack, unpack } from "./packed.ts";

const FORMAT = "riffle-project";
const FORMAT_VERSION = 1;
/** More than all the views together can take. */
const MOST_FILES = 100;

export interface Project {
  /** The view that was open. */
  view: View;
  values: Map<View, Values>;
}

export async function writeProject({ view, values }: Project): Promise<Blob> {
  const files = [...new Set([...values.values()].flatMap((given) => Object.values(filesOf(given))))];
  const entries = [...values].map(([view, given]) => {
    const places = Object.entries(filesOf(given)).map(([name, file]) => [name, files.indexOf(file)]);
    return [view.name, Object.fromEntries([...settings(view, given), ...places])];
  });
  const packed = await Promise.all(
    files.map(async (file) => ({ name: fileName(file, "data"), gzip: await pack(file) })),
  );
  const project = {
    format: FORMAT,
    version: FORMAT_VERSION,
    riffle: version,
    view: view.name,
    views: Object.fromEntries(entries),
    files: packed,
  };
  return new Blob([JSON.stringify(project, null, 1)], { type: "application/json" });
}

/** A view's values from their stored form, in which a file is its place among `files`. */
function restore(view: View, stored: Record<string, unknown>, files: File[]): Values {
  if (typeof stored !== "object" || Array.isArray(stored)) throw new TypeError(view.name);
  const values: Values = {};
  for (const parameter of view.parameters.filter(({ name }) => Object.hasOwn(stored, name))) {
    const value = stored[parameter.name];
    const restored = typeof value === "number" && takesFile(parameter) ? files[value] : value;
    if (typeof restored !== "string" && !(restored instanceof File)) throw new TypeError(parameter.name);
    values[parameter.name] = restored;
  }
  return values;
}

/** Rejects, with a message for the user, unless the whole project can be restored. */
export async function readProject(file: File): Promise<Project> {
  const limit = `the limit of ${MAX_FILE_BYTES / 1e6} MB`;
  if (file.size > MAX_FILE_BYTES) throw new RiffleError(`${file.name} is over ${limit}.`);
  const stored = await new Response(file).json().catch(() => undefined);
  if (stored?.format !== FORMAT)
    throw new RiffleError(`${file.name} is not a Riffle project. Data files go in the boxes of the form.`);
  if (typeof stored.version === "number" && stored.version > FORMAT_VERSION)
    throw new RiffleError(`${file.name} was saved by a later Riffle than this one, ${version}.`);
  const budget = { bytes: MAX_FILE_BYTES };
  try {
    if (stored.version !== FORMAT_VERSION || stored.files.length > MOST_FILES) throw new TypeError("header");
    const files: File[] = [];
    for (const { name, gzip } of stored.files) files.push(new File([await unpack(gzip, budget)], name));
    const present = views.filter(({ name }) => Object.hasOwn(stored.views, name));
    const values = new Map(present.map((view) => [view, restore(view, stored.views[view.name], files)]));
    const view = findView(stored.view);
    if (!view || !values.has(view)) throw new TypeError("view");
    return { view, values };
  } catch {
    throw new RiffleError(
      `${file.name} ${budget.bytes < 0 ? `unpacks to more than ${limit}` : "is damaged"}, so nothing was changed.`,
    );
  }
}
