// Files as text, for projects and class links: gzip in base64.

import { fromBase64 } from "../engine/base64.ts";

export async function pack(file: Blob): Promise<string> {
  const gzipped = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(gzipped);
  });
}

/** Takes what it unpacks from `budget`, and rejects as soon as that is overdrawn. */
export function unpack(base64: string, budget: { bytes: number }): Promise<ArrayBuffer> {
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      budget.bytes -= chunk.length;
      if (budget.bytes < 0) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  const unpacked = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked.pipeThrough(limited)).arrayBuffer();
}
