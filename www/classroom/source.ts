// Reads YAML a node at a time, so that every complaint can name its line.

import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";

/** A refusal of a file or link, written for the person who gave it. */
export class Fault extends Error {}

export function listed(names: Iterable<string>): string {
  return new Intl.ListFormat("en-GB").format([...names].map((name) => `“${name}”`)) || "none";
}

/** Where something is written, for complaints that arise once it is run. */
export interface Place {
  fault(message: string): Fault;
}

const QUOTE_IT = "If this text holds “: ” or starts with a symbol, put it in quotes, or on its own lines after “|”.";
const TOO_DEEP = "This is nested too deeply";
// In the failsafe schema everything is text, so `no`, `null` and `0.10` mean what they say.
// The library's check for repeated keys takes quadratic time, so `entries` makes its own.
const OPTIONS = { schema: "failsafe", prettyErrors: false, uniqueKeys: false };

export class Source implements Place {
  /** Its key, or its file's name. */
  readonly name: string;
  #node: unknown;
  #offset: number;
  #locate: (offset: number) => string;

  private constructor(name: string, node: unknown, offset: number, locate: (offset: number) => string) {
    this.name = name;
    this.#node = node;
    this.#offset = offset;
    this.#locate = locate;
  }

  static read(file: string, text: string): Source {
    const lineCounter = new LineCounter();
    const locate = (offset: number): string => `${file}, line ${lineCounter.linePos(offset).line}`;
    let document: ReturnType<typeof parseDocument>;
    try {
      document = parseDocument(text, { ...OPTIONS, lineCounter });
    } catch {
      throw new Fault(`${locate(text.length)}: ${TOO_DEEP}.`);
    }
    const [error] = document.errors;
    if (!error) return new Source(file, document.contents, 0, locate);
    const advice = error.code === "BLOCK_AS_IMPLICIT_KEY" ? ` ${QUOTE_IT}` : "";
    const reason = error.code === "RESOURCE_EXHAUSTION" ? TOO_DEEP : error.message;
    throw new Fault(`${locate(error.pos[0])}: ${reason}.${advice}`);
  }

  fault(message: string): Fault {
    return new Fault(`${this.#locate(this.#offset)}: ${message}`);
  }

  #child(name: string, node: unknown, at: unknown): Source {
    return new Source(name, node, (isNode(at) ? at.range?.[0] : undefined) ?? this.#offset, this.#locate);
  }

  get isText(): boolean {
    return isScalar(this.#node);
  }

  get isList(): boolean {
    return isSeq(this.#node);
  }

  get text(): string {
    if (!isScalar(this.#node)) throw this.fault(`“${this.name}” should be a piece of text. ${QUOTE_IT}`);
    const text = String(this.#node.value).trim();
    if (text === "") throw this.fault(`“${this.name}” is empty.`);
    // YAML would drop the rest of such a line in silence.
    if (this.#node.type === "PLAIN" && /^\S/.test(this.#node.comment ?? ""))
      throw this.fault("“ #” starts a comment. Put the text in quotes, or a space after the #.");
    return text;
  }

  get number(): number {
    const number = Number(this.text);
    if (!Number.isFinite(number)) throw this.fault(`“${this.name}” should be a number, not “${this.text}”.`);
    return number;
  }

  /** The items of a list. Anything else counts as a list of one. */
  get items(): Source[] {
    if (!isSeq(this.#node)) return [this];
    if (this.#node.items.length === 0) throw this.fault(`“${this.name}” is empty.`);
    return this.#node.items.map((item) => this.#child(this.name, item, item));
  }

  get entries(): Source[] {
    if (!isMap(this.#node)) throw this.fault(`“${this.name}” should hold lines of the form “name: value”.`);
    const entries = new Map<string, Source>();
    for (const { key, value } of this.#node.items) {
      const entry = this.#child(String(key), value, key);
      if (entries.has(entry.name)) throw entry.fault(`“${entry.name}” is given twice.`);
      entries.set(entry.name, entry);
    }
    return [...entries.values()];
  }

  find(key: string): Source | undefined {
    return this.entries.find(({ name }) => name.toLowerCase() === key);
  }

  get(key: string): Source {
    const found = this.find(key);
    if (!found) throw this.fault(`“${this.name}” needs “${key}:”.`);
    return found;
  }

  /** Refuses any key but these, since a misspelt one would otherwise be ignored. */
  only(...keys: string[]): this {
    const stray = this.entries.find(({ name }) => !keys.includes(name.toLowerCase()));
    if (stray) throw stray.fault(`“${stray.name}” does not belong here. What does: ${listed(keys)}.`);
    return this;
  }
}

/** The entries under a key that may be absent, each read by `read`. */
export function mapOf<Value>(source: Source | undefined, read: (entry: Source) => Value): Map<string, Value> {
  return new Map(source?.entries.map((entry) => [entry.name, read(entry)]));
}
