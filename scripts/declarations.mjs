// The package's types and the reference page, both from the views' declarations.

/** @import { Lab, Parameter, View } from "../www/engine/types.ts" */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

/**
 * @param {Parameter} parameter
 * @returns {string}
 */
function typeOf({ kind }) {
  const options = "of" in kind && Array.isArray(kind.of) ? kind.of.map(({ value }) => JSON.stringify(value)) : [];
  const choice = options.join(" | ") || "string";
  return {
    number: "number",
    numbers: "readonly number[]",
    toggle: "boolean",
    text: "string",
    texts: "readonly string[] | string",
    choice,
    choices: `readonly (${choice})[]`,
    pairs: `Readonly<Record<string, ${choice}>> | readonly string[]`,
    grid: "readonly (readonly (string | number)[])[] | string",
    file: ["Blob", ...options].join(" | "),
  }[kind.type];
}

/**
 * @param {Parameter} parameter
 * @returns {string}
 */
function limitsOf({ kind, required }) {
  const options = "of" in kind && Array.isArray(kind.of) ? kind.of.map(({ value }) => `\`${value}\``).join(", ") : "";
  const range =
    "of" in kind && "min" in kind.of ? `${kind.of.min} to ${kind.of.max}${kind.of.integer ? ", whole" : ""}` : "";
  return {
    number: range,
    numbers: `a list, each ${range}`,
    toggle: "`true`, `false`",
    text: "text",
    texts: "a list",
    choice: options,
    choices: `a list of ${options}`,
    pairs: `a list of name=value${options && `: ${options}`}`,
    grid: "rows of cells",
    file: `a file${required ? " (required)" : ""}${options && `, or ${options}`}`,
  }[kind.type];
}

/**
 * @param {Lab[]} labs
 * @returns {string}
 */
export function types(labs) {
  /** @param {Parameter} parameter */
  const field = (parameter) => {
    const about = `${parameter.help || parameter.label} (${limitsOf(parameter)}; default ${parameter.default || "none"})`;
    return `    /** ${about} */\n    ${parameter.name}${parameter.required ? "" : "?"}: ${typeOf(parameter)};\n`;
  };
  /** @param {View} view */
  const entry = (view) =>
    `  /** ${view.question} */\n  "${view.name}": {\n${view.parameters.map(field).join("")}  };\n`;
  const parameters = labs.flatMap((lab) => lab.views.map(entry)).join("");
  const fixed = readFileSync(join(root, "www/package.d.ts"), "utf8");
  return fixed.replace("export interface ViewParameters {}", () => `export interface ViewParameters {\n${parameters}}`);
}

/**
 * @param {Lab[]} labs
 * @returns {string}
 */
export function reference(labs) {
  /** @param {string[]} cells */
  const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  /** @type {Map<string, string>} */
  const firstListed = new Map();
  /** @param {View} view */
  const section = (view) => {
    let table = `${row(["Parameter", "Takes", "Default", "Meaning"])}|---|---|---|---|\n`;
    /** @type {Map<string, string[]>} */
    const shared = new Map();
    for (const parameter of view.parameters) {
      const name = `\`${parameter.name}\``;
      const line = row([
        name,
        limitsOf(parameter),
        parameter.default && `\`${parameter.default}\``,
        parameter.help || parameter.label,
      ]);
      const owner = firstListed.get(line);
      if (owner) shared.set(owner, [...(shared.get(owner) ?? []), name]);
      else table += line;
      firstListed.set(line, owner ?? view.name);
    }
    const others = [...shared].map(([owner, names]) => `\nAs in [${owner}](#${owner}): ${names.join(", ")}.\n`);
    return `\n### ${view.name}\n\n${view.question}\n${table.endsWith("---|\n") ? "" : `\n${table}`}${others.join("")}`;
  };
  const body = labs.map((lab) => `\n## ${lab.title}\n${lab.views.map(section).join("")}`).join("");
  return `# Views and their parameters\n\n\`npm run build\` writes this page from the views' declarations.\n${body}`;
}
