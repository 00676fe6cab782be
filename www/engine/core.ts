// The compiled module, and this thread's instance of it, which draws figures and reads tables.

import unpack from "riffle:unpack";
import packed from "riffle:wasm";
import { fromBase64 } from "./base64.ts";
import { type Bindings, instantiate } from "./instance.ts";

let compiled: Promise<WebAssembly.Module> | undefined;
let instance: Promise<Bindings> | undefined;

async function unpackAndCompile(): Promise<WebAssembly.Module> {
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(unpack(fromBase64(await packed)), { headers }));
}

export function compile(): Promise<WebAssembly.Module> {
  compiled ??= unpackAndCompile();
  return compiled;
}

/** `target`, with every call on it, and on the objects that it constructs, made through `call`. */
function through<Target extends object>(target: Target, call: <Result>(work: () => Result) => Result): Target {
  return new Proxy(target, {
    get(target, name) {
      const member = Reflect.get(target, name);
      return typeof member === "function" ? through(member.bind(target), call) : member;
    },
    apply: (target, _, given) => call(() => Reflect.apply(target as () => unknown, undefined, given)),
    construct: (target, given) =>
      through(
        call(() => Reflect.construct(target as () => object, given)),
        call,
      ),
  });
}

/** Points `bindings` at a new instance, and does so again when that one traps: what it held is never freed. */
async function renew(bindings: object): Promise<Bindings> {
  let hasTrapped = false;
  const call = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      if (!hasTrapped) renew(bindings);
      hasTrapped = true;
      throw new Error("This could not be done, most likely for want of memory.", { cause });
    }
  };
  return Object.assign(bindings, through(await instantiate(await compile()), call));
}

export function core(): Promise<Bindings> {
  instance ??= renew({});
  return instance;
}
