// Every view at its defaults, on its example if it takes files; then with every count's slider at its end.

/** @type {{ views: import("../../www/engine/types.ts").View[], example(view: string): Promise<Record<string, unknown>> }} */
const { example, views } = await import(new URL("../../dist/riffle.mjs", import.meta.url).href);

/** @type {import("../case.mjs").Case[]} */
export const cases = views.flatMap(({ name, parameters }) => {
  const isSimulated = !parameters.some(({ required }) => required);
  const defaults = { name: `${name}, defaults`, view: name, parameters: () => (isSimulated ? {} : example(name)) };
  const counts = parameters.filter(
    ({ kind, slider, section }) => kind.type === "number" && kind.of.integer && slider && section !== "Leave out",
  );
  const ends = Object.fromEntries(counts.map(({ name, slider }) => [name, slider?.[1]]));
  const largest = { name: `${name}, sliders at their ends`, view: name, parameters: () => ends, isLarge: true };
  return isSimulated && counts.length > 0 ? [defaults, largest] : [defaults];
});
