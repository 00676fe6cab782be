// Dropped files as text.

import { core } from "../engine/core.ts";
import type { TextFile } from "./exercise.ts";

export interface Refused {
  name: string;
  reason: string;
}

const MOST_ZIP_MEGABYTES = 200;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function bytesOf(file: File, megabytes: number): Promise<Uint8Array> {
  if (file.size > megabytes * 1e6) throw new Error(`It is over the limit of ${megabytes} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Each file, and each file within a zip, as text or with the reason why not. */
export async function readFiles(files: File[], megabytes: number): Promise<(TextFile | Refused)[]> {
  const { fileText, unzip } = await core();
  const decode = (name: string, content: Uint8Array | string): TextFile | Refused => {
    if (typeof content === "string") return { name, reason: content };
    try {
      const text = fileText(content);
      return text.length > megabytes * 1e6 ? { name, reason: `It unpacks to over ${megabytes} MB.` } : { name, text };
    } catch {
      return { name, reason: "It is empty, or is not a text file." };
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
