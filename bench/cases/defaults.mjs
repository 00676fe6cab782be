// Every view at its defaults, on its example if it takes files.

const { example, views } = await import(new URL("../../dist/riffle.mjs", import.meta.url).href);

/** @type {import("../case.mjs").Case[]} */
export const cases = views.map((/** @type {{ name: string }} */ { name }) => ({
  name: `${name}, defaults`,
  view: name,
  parameters: () => example(name),
}));
