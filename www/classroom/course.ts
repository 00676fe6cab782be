// A class: a title and some exercises. One query string describes it, in a link and in an offline file.

import { core } from "../engine/core.ts";
import { carriedPayload } from "../site/downloads.ts";
import { query, readRoute } from "../site/link.ts";
import type { Exercise, TextFile } from "./exercise.ts";
import { builtIn, readOwn } from "./library.ts";
import { Fault, listed } from "./source.ts";
import { cached } from "./variant.ts";

/** Mail programs and learning management systems cut longer links. */
export const LONGEST_LINK = 16_000;
export const LONGEST_TITLE = 120;

export interface Course {
  title: string;
  exercises: Exercise[];
}

/** The teacher's own files that a class needs. */
export function ownFiles({ exercises }: Course): TextFile[] {
  const own = exercises.filter((exercise) => !builtIn().includes(exercise));
  return [...new Set(own.flatMap(({ source, data }) => [source, ...data]))];
}

/** The files as JSON, gzipped, in URL-safe base64. */
async function pack(files: TextFile[]): Promise<string> {
  const gzipped = new Blob([JSON.stringify(files)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<TextFile[]> {
  const { fileText } = await core();
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return JSON.parse(fileText(bytes)).map(({ name, text }: TextFile) => ({ name: `${name}`, text: `${text}` }));
  } catch {
    throw new Fault("This link is damaged or cut short. Ask your teacher for it again.");
  }
}

export async function writeCourse(course: Course): Promise<string> {
  const files = ownFiles(course);
  const pairs: [string, string][] = [
    ["exercises", course.exercises.map(({ id }) => id).join()],
    ["title", course.title],
    ["own", files.length > 0 ? await pack(files) : ""],
  ];
  return query(pairs.filter(([name, text]) => text !== "" || name === "exercises"));
}

async function readCourse({ exercises = "", title = "", own }: Record<string, string>): Promise<Course> {
  // The teacher's come first, so a link keeps its meaning if a later release ships an exercise with the same id.
  const all = [...readOwn(own ? await unpack(own) : []), ...builtIn()];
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

/** The class in the address, or else the one that this offline file carries, if either names one. */
export async function openCourse(values: Record<string, string>): Promise<Course | undefined> {
  const search = query(Object.entries(values));
  if ("held" in values && !opened.has(search))
    throw new Fault("This class was too large to keep in the address. Add its files again.");
  if (search.length > 2 * LONGEST_LINK) throw new Fault("This link is longer than any that Riffle writes.");
  if ("held" in values || "exercises" in values) return cached(opened, search, () => readCourse(values));
  const carried = carriedPayload();
  return carried ? cached(opened, "", () => readCourse(readRoute(`?${carried}`).values)) : undefined;
}
