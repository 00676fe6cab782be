import createBindings from "riffle:bindings";

export type Bindings = Omit<ReturnType<typeof createBindings>, "default" | "initSync">;

/** A new instance of the module, with its own memory. */
export async function instantiate(module: WebAssembly.Module): Promise<Bindings> {
  const bindings = createBindings();
  await bindings.default({ module_or_path: module });
  return bindings;
}
