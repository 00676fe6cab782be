// From the text of an exercise file to an exercise, or a complaint that names the line.

import { findView, views } from "../engine/catalogue.ts";
import type { Candidate, Choice, Exercise, Lookup, Run, Settings, ShowStep, Step, TextFile } from "./exercise.ts";
import { exact, type Formula, formula, numberFormula, type Quantity, type Template, template } from "./formula.ts";
import { Fault, listed, mapOf, Source } from "./source.ts";

const MOST_CHARACTERS = 100_000;
const KINDS = ["show", "predict", "ask", "explain"];
/** The student's answer, in the formulas that judge it and the feedback on it. */
export const ANSWER = "answer";

/** Reads one file, and keeps what it needs to check that every name is defined before it is used. */
class Reader {
  runs = new Map<string, Run>();
  /** Each name so far, and whether it depends on the student's answer. */
  #names = new Map<string, boolean>([[ANSWER, true]]);
  #shown: Run | undefined;

  define(source: Source, uses: Formula<unknown>[]): void {
    if (!/^[a-z_]\w*$/i.test(source.name)) throw source.fault("A name is made of letters, digits and “_”.");
    if (this.#names.has(source.name)) throw source.fault(`The name “${source.name}” is taken.`);
    this.#names.set(source.name, uses.map((use) => this.#needsAnswer(use)).includes(true));
  }

  #needsAnswer({ names, place }: Formula<unknown>): boolean {
    const unknown = names.find((name) => !this.#names.has(name));
    if (unknown) throw place.fault(`“${unknown}” is not a variant or an earlier value: ${listed(this.#names.keys())}.`);
    return names.some((name) => this.#names.get(name));
  }

  #checked<Read extends Formula<unknown>>(read: Read, isAnswered: boolean): Read {
    if (this.#needsAnswer(read) && !isAnswered) throw read.place.fault("The student's answer is not known here.");
    return read;
  }

  text(source: Source, isAnswered = false): Template {
    return this.#checked(template(source.text, source), isAnswered);
  }

  #number(source: Source, isAnswered = false): Formula<Quantity> {
    return this.#checked(numberFormula(source.text, source), isAnswered);
  }

  run(source: Source): Run {
    const name = source.get("view");
    const view = findView(name.text);
    if (!view)
      throw name.fault(`There is no view “${name.text}”. The views: ${listed(views.map(({ name }) => name))}.`);
    const settings = source.entries.filter((entry) => entry.name !== name.name);
    return withSettings({ place: source, name: source.name, view, settings: new Map() }, settings);
  }

  #namedRun(name: Source, changes: Source | undefined): Run {
    const run = this.runs.get(name.text);
    if (!run) throw name.fault(`There is no run “${name.text}”. The runs: ${listed(this.runs.keys())}.`);
    return withSettings(run, changes?.entries ?? []);
  }

  #drawable(run: Run): Run {
    for (const setting of run.settings.values()) this.#checked(setting, false);
    return run;
  }

  value(source: Source): Formula | Lookup {
    if (source.isText) {
      const value = formula(source.text, source);
      this.define(source, [value]);
      return value;
    }
    source.only("run", "with", "table", "row", "column", "error");
    const run = this.#namedRun(source.get("run"), source.find("with"));
    const row = mapOf(source.find("row"), setting);
    this.define(source, [...run.settings.values(), ...row.values()]);
    const [column, error] = [source.find("column")?.text, source.find("error")?.text];
    return { place: source, run, table: source.get("table").text, row, column, error };
  }

  step(source: Source): Step {
    const [main, second] = KINDS.flatMap((kind) => source.find(kind) ?? []);
    if (!main || second) throw source.fault(`A step needs just one of ${listed(KINDS)}.`);
    const kind = main.name.toLowerCase();
    const common = (title: string, text: Source, ...keys: string[]) => ({
      id: source.only(kind, "title", ...keys).name,
      title: source.find("title")?.text ?? title,
      text: this.text(text),
    });
    if (kind === "show")
      return {
        ...common("Look", source.get("text"), "text", "with", "controls", "figures", "summary"),
        ...this.#show(source),
      };
    if (kind === "explain") return { kind, ...common("Explain", main, "model"), model: this.text(source.get("model")) };
    const paper = source.find("paper")?.items.map((changes) => this.#onPaper(changes)) ?? [];
    if (kind === "predict")
      return { kind, ...common("Predict", main, "choices", "paper"), choices: this.#choices(source), paper };
    if (source.find("choices"))
      return { kind: "choose", ...common("Decide", main, "choices", "paper"), choices: this.#choices(source), paper };
    const keys = ["answer", "when", "feedback", "mistakes", "hint", "within", "unit", "whole", "paper"];
    const within = source.find("within");
    return {
      kind: "number",
      ...common("Work it out", main, ...keys),
      key: this.#candidate(source),
      mistakes: mapOf(source.find("mistakes"), (entry) => this.#candidate(entry.only("answer", "when", "feedback"))),
      hint: this.text(source.get("hint"), true),
      within: within && this.#number(within),
      unit: source.find("unit")?.text ?? "",
      whole: range(source.find("whole")),
      paper,
    };
  }

  #show(source: Source): Omit<ShowStep, "id" | "title" | "text"> {
    const run = this.#drawable(this.#namedRun(source.get("show"), source.find("with")));
    this.#shown = run;
    const [controls, figures] = [source.find("controls"), source.find("figures")];
    for (const name of controls ? words(controls) : []) checkParameter(run, name, controls ?? source);
    return {
      kind: "show",
      run,
      controls: controls ? words(controls).join() : "none",
      figures: figures && words(figures).join(),
      hasSummary: yesOrNo(source.find("summary")) ?? true,
    };
  }

  #onPaper(changes: Source): Run {
    if (!this.#shown) throw changes.fault("“paper” changes the view that was last shown, and none has been yet.");
    return this.#drawable(withSettings(this.#shown, changes.entries));
  }

  #choices(step: Source): Choice[] {
    const choices = step.get("choices").entries.map((source) => {
      const right = source.only("say", "feedback", "right").find("right");
      const isRight = right ? yesOrNo(right) : false;
      return {
        id: source.name,
        say: this.text(source.get("say")),
        feedback: this.text(source.get("feedback")),
        right: right && isRight === undefined ? this.#number(right) : numberFormula(String(isRight), source),
      };
    });
    if (choices.length < 2) throw step.fault("A question needs at least two choices.");
    return choices;
  }

  #candidate(source: Source): Candidate {
    const when = source.find("when");
    return {
      answer: this.#number(source.get("answer")),
      when: when && this.#number(when, true),
      feedback: this.text(source.get("feedback"), true),
    };
  }
}

function yesOrNo(source: Source | undefined): boolean | undefined {
  const word = source?.text.toLowerCase() ?? "";
  return ["yes", "true"].includes(word) || (["no", "false"].includes(word) ? false : undefined);
}

function words(source: Source): string[] {
  return source.items.flatMap(({ text }) => text.split(/[\s,]+/));
}

/** Settings keep their digits, where prose is rounded. */
function setting(source: Source): Template {
  const text = source.items.map((item) => item.text).join();
  return template(text, source, (number) => String(Number(number.toPrecision(12))));
}

function checkParameter({ view }: Run, name: string, source: Source): void {
  const names = view.parameters.map((parameter) => parameter.name);
  if (!names.includes(name)) throw source.fault(`${view.name} has no setting “${name}”. It has ${listed(names)}.`);
}

function withSettings(run: Run, changes: Source[]): Run {
  const settings: Settings = new Map(run.settings);
  for (const change of changes) {
    checkParameter(run, change.name, change);
    settings.set(change.name, setting(change));
  }
  return { ...run, settings };
}

function range(source: Source | undefined): [number, number] | undefined {
  const [least, most, third] = source?.items.map((item) => item.number) ?? [];
  if (least !== undefined && most !== undefined && least < most && third === undefined) return [least, most];
  if (source) throw source.fault("“whole” takes the least and the most, such as [1, 20].");
  return undefined;
}

export function readExercise(file: TextFile, data: TextFile[] = []): Exercise {
  if (file.text.length > MOST_CHARACTERS) throw new Fault(`${file.name} is over the limit of 100,000 characters.`);
  const source = Source.read(file.name, file.text);
  const version = source.get("riffle-exercise");
  if (version.number !== 1) throw version.fault("This exercise needs a newer Riffle.");
  source.only("riffle-exercise", "id", "title", "minutes", "goal", "story", "variants", "runs", "values", "steps");
  const id = source.get("id");
  if (!/^[a-z][a-z\d-]{0,59}$/.test(id.text)) throw id.fault("An id is a few lower-case words joined by “-”.");

  const reader = new Reader();
  const variants = mapOf(source.find("variants"), (variant) => {
    reader.define(variant, []);
    if (!variant.isList) throw variant.fault("A variant takes a list in brackets, such as [4, 5, 8].");
    return variant.items.map(({ text }) => (Number.isFinite(Number(text)) ? exact(Number(text)) : text));
  });
  reader.runs = mapOf(source.find("runs"), (run) => reader.run(run));
  const values = mapOf(source.find("values"), (value) => reader.value(value));
  return {
    id: id.text,
    title: source.get("title").text,
    minutes: source.get("minutes").number,
    goal: source.get("goal").text,
    story: reader.text(source.get("story")),
    variants,
    values,
    steps: source.get("steps").entries.map((step) => reader.step(step)),
    source: file,
    data,
  };
}
