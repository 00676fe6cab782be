// riffle.js and riffle.html hold their wasm as xz, which is a quarter smaller than gzip and slower to unpack.

import { XzReadableStream } from "xz-decompress";

/** Browsers slow down a longer chain of timers. */
const PIECES = 5;

export default function unpack(packed: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array> {
  const length = Math.ceil(packed.length / PIECES);
  let start = 0;
  const pieces = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        // A piece at a time, so that the host page is never held up.
        await new Promise((resolve) => setTimeout(resolve));
        controller.enqueue(packed.subarray(start, start + length));
        start += length;
        if (start >= packed.length) controller.close();
      },
    },
    { highWaterMark: 0 },
  );
  return new XzReadableStream(pieces);
}
