// A class: a title and some exercises. One query string describes it, in a link and in an offline file.

import { query, readRoute } from "../site/link.ts";
import { pack, unpack } from "../site/packed.ts";
import type { Exercise, TextFile } from "./exercise.ts";
import { OWN_FILES } from "./files.ts";
import { builtIn, readOwn } from "./library.ts";
import { Fault, listed } from "./source.ts";
import { cached } from "./variant.ts";

/** Mail programs and learning management systems cut longer links. */
export const LONGEST_LINK = 16_000;
export const LONGEST_TITLE = 120;
/** A character takes up to three bytes. */
const MOST_UNPACKED_BYTES = 3e6 * OWN_FILES.megabytes;

export interface Course {
  title: string;
  exercises: Exercise[];
}

/** The teacher's own files that a class needs. */
export function ownFiles({ exercises }: Course): TextFile[] {
  const own = exercises.filter((exercise) => !builtIn().includes(exercise));
  return [...new Set(own.flatMap(({ source, data }) => [source, ...data]))];
}

/** The files as packed JSON, in URL-safe base64. */
async function packFiles(files: TextFile[]): Promise<string> {
  const base64 = await pack(new Blob([JSON.stringify(files)]));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpackFiles(packed: string): Promise<TextFile[]> {
  try {
    const json = await unpack(packed.replaceAll("-", "+").replaceAll("_", "/"), { bytes: MOST_UNPACKED_BYTES });
    const files: TextFile[] = await new Response(json).json();
    return files.map(({ name, text }) => ({ name: `${name}`, text: `${text}` }));
  } catch {
    throw new Fault("This link is damaged or cut short. Ask your teacher for it again.");
  }
}

export async function writeCourse(course: Course): Promise<string> {
  const files = ownFiles(course);
  const pairs: [string, string][] = [
    ["exercises", course.exercises.map(({ id }) => id).join()],
    ["title", course.title],
    ["own", files.length > 0 ? await packFiles(files) : ""],
  ];
  return query(pairs.filter(([name, text]) => text !== "" || name === "exercises"));
}

async function readCourse({ exercises = "", title = "", own }: Record<string, string>): Promise<Course> {
  // The teacher's come first, so a link keeps its meaning if a later release ships an exercise with the same id.
  const all = [...readOwn(own ? await unpackFiles(own) : []), ...builtIn()];
  const ids = [...new Set(exercises.split(",").filter(Boolean))];
  const missing = ids.filter((id) => !all.some((exercise) => exercise.id === id));
  if (missing.length > 0)
    throw new Fault(`This copy of Riffle has no exercise ${listed(missing)}. The link may be cut short.`);
  return {
    title: title.slice(0, LONGEST_TITLE),
    exercises: ids.flatMap((id) => all.find((one) => one.id === id) ?? []),
  };
}

/** Classes by their query, so that moving between pages neither reads nor computes anything twice. */
const opened = new Map<string, Promise<Course>>();

/** A class's query for this tab's address. One that is too long for a link is held in memory instead. */
export function hold(course: Course, written: string): string {
  const search = written.length > LONGEST_LINK ? query([["held", String(Date.now())]]) : written;
  opened.set(search, Promise.resolve(course));
  return search;
}

/** The class in the address, or else the one that an offline file has `carried`, if either names one. */
export async function openCourse(
  values: Record<string, string>,
  carried: string | undefined,
): Promise<Course | undefined> {
  const search = query(Object.entries(values));
  if ("held" in values && !opened.has(search))
    throw new Fault("This class was too large to keep in the address. Add its files again.");
  if (search.length > 2 * LONGEST_LINK) throw new Fault("This link is longer than any that Riffle writes.");
  if ("held" in values || "exercises" in values) return cached(opened, search, () => readCourse(values));
  return carried ? cached(opened, "", () => readCourse(readRoute(`?${carried}`).values)) : undefined;
}
