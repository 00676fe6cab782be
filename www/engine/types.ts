// What crosses over from Rust (src/wasm).

export interface Choice {
  value: string;
  label: string;
}

export interface Limits {
  min: number;
  max: number;
  integer: boolean;
}

export type Kind =
  | { type: "number" | "numbers"; of: Limits }
  | { type: "choice" | "choices" | "pairs" | "file"; of: Choice[] }
  | { type: "toggle" | "text" | "texts" | "grid" };

export interface Parameter {
  name: string;
  label: string;
  help: string;
  default: string;
  kind: Kind;
  section: string;
  slider: [from: number, to: number, step: number] | null;
  when: [parameter: string, values: string[]] | null;
  required: boolean;
  most: number;
}

export interface Preset {
  label: string;
  values: [name: string, value: string][];
}

export interface View {
  name: string;
  title: string;
  question: string;
  parameters: Parameter[];
  presets: Preset[];
  example: boolean;
}

export interface Lab {
  name: string;
  title: string;
  blurb: string;
  views: View[];
}

/** The parameters that were given: each a file, or text as in a link. */
export type Values = Record<string, string | Blob>;

/** A parameter's text, or a file's name and bytes. */
export interface Given {
  name: string;
  text: string;
  bytes: Uint8Array<ArrayBuffer> | null;
}

export interface Offer {
  parameter: string;
  options: string[];
  guesses: string[];
}

export interface PackedFigure {
  name: string;
  title: string;
  caption: string;
  folded: boolean;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface PackedTable {
  name: string;
  title: string;
  open: boolean;
  rows: number;
  columns: [name: string, isNumeric: boolean][];
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Report {
  summary: string;
  facts: [label: string, value: string][];
  notices: string[];
  methods: string;
  figures: PackedFigure[];
  tables: PackedTable[];
  downloads: [name: string, title: string, bytes: Uint8Array<ArrayBuffer>][];
}

/** The round in hand. Its task stays the same while rounds share one. */
export interface Status {
  round: number;
  task: number;
  queued: number;
  lends: boolean;
}

export interface Slice {
  stage: string;
  fraction: number;
  status: Status;
  steps: number;
  waiting: boolean;
  offers: Offer[];
  preview: Report | null;
  report: Report | null;
  refusal: { message: string; parameter: string | null } | null;
}

export type Loan = [task: [entry: number, bytes: Uint8Array<ArrayBuffer>] | null, inputs: Uint8Array<ArrayBuffer>];

export interface Tooltip {
  x: number;
  y: number;
  lines: string[];
}
