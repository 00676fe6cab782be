// Dropped files as text.

import { core } from "../engine/core.ts";
import type { TextFile } from "./exercise.ts";

export interface Refused {
  name: string;
  reason: string;
}

interface Limits {
  megabytes: number;
  /** Whether a gzipped file or a workbook is opened. A small one can unpack to hundreds of megabytes. */
  unpacks: boolean;
}

export const HAND_INS: Limits = { megabytes: 1, unpacks: false };
export const OWN_FILES: Limits = { megabytes: 10, unpacks: true };
const MOST_ZIP_MEGABYTES = 200;
const PACKED = ["PK", "\x1f\x8b"];

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function bytesOf(file: File, megabytes: number): Promise<Uint8Array> {
  if (file.size > megabytes * 1e6) throw new Error(`It is over the limit of ${megabytes} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Each file, and each file within a zip, as text or with the reason why not. */
export async function readFiles(files: File[], { megabytes, unpacks }: Limits): Promise<(TextFile | Refused)[]> {
  const { fileText, unzip } = await core();
  const decode = (name: string, content: Uint8Array | string): TextFile | Refused => {
    if (typeof content === "string") return { name, reason: content };
    if (!unpacks && PACKED.includes(String.fromCharCode(...content.subarray(0, 2))))
      return { name, reason: "It is an archive or an office document." };
    try {
      return { name, text: fileText(content) };
    } catch {
      return { name, reason: `It is empty, or is not text${unpacks ? " or a workbook of one sheet" : ""}.` };
    }
  };
  const read: (TextFile | Refused)[] = [];
  for (const file of files) {
    try {
      const entries = /\.zip$/i.test(file.name)
        ? unzip(await bytesOf(file, MOST_ZIP_MEGABYTES), megabytes * 1e6)
        : [[file.name, await bytesOf(file, megabytes)]];
      for (const [name, content] of entries) read.push(decode(name, content));
    } catch (error) {
      read.push({ name: file.name, reason: messageOf(error) });
    }
  }
  return read;
}
