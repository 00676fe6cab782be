/** The parameters of each view. */
export interface ViewParameters {}

export type ViewName = keyof ViewParameters;

/** One row of a table. An absent value is null. */
export type Row = Record<string, string | number | boolean | null>;

export interface Result<View extends ViewName = ViewName> {
  /** The result in plain words. */
  summary: string;
  /** Headline values by their labels. */
  facts: Record<string, string>;
  /** What was skipped or assumed. */
  notices: string[];
  /** For your own data, a methods paragraph with citations. */
  methods: string;
  /** Every parameter as it was used; a file by its name. */
  parameters: Record<keyof ViewParameters[View], string | number | boolean | string[] | number[] | null>;
  /** Each table is built on first access. */
  tables: Record<string, Row[]>;
  /** SVG by the figure's name. */
  figures: Record<string, string>;
  /** Files for other programs, by file name. */
  files: Record<string, string>;
  /** A table as CSV. */
  csv(table: string): string;
}

export interface RunOptions {
  /** Cancels the run, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** `fraction` runs from 0 to 1. */
  onProgress?: (progress: { stage: string; fraction: number }) => void;
  /** Threads to use: by default one for each core, up to 8. It never changes the result. */
  workers?: number;
}

/** A refusal of a parameter or a file. */
export class RiffleError extends Error {
  /** The parameter to change. */
  parameter: string | undefined;
  /** The options that the files hold for parameters, such as their columns. */
  offers: { parameter: string; options: string[]; guesses: string[] }[];
}

/** Runs a view. Parameters that are left out take their defaults. */
export function run<View extends ViewName>(
  view: View,
  ...rest: Record<never, never> extends ViewParameters[View]
    ? [parameters?: ViewParameters[View], options?: RunOptions]
    : [parameters: ViewParameters[View], options?: RunOptions]
): Promise<Result<View>>;

/** Simulated files for a view that takes files, ready for `run`. */
export function example<View extends ViewName>(view: View): Promise<ViewParameters[View]>;

/** The declaration of every view. */
export const views: {
  name: ViewName;
  title: string;
  question: string;
  parameters: { name: string; label: string; help: string; default: string }[];
}[];

export const version: string;
