// riffle.js holds its wasm as xz, which is a fifth smaller than gzip and slower to unpack.

import { XzReadableStream } from "xz-decompress";

const PIECE_BYTES = 100_000;

export default function unpack(packed: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array> {
  let start = 0;
  const pieces = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        // A piece at a time, so that the host page is never held up.
        await new Promise((resolve) => setTimeout(resolve));
        controller.enqueue(packed.subarray(start, start + PIECE_BYTES));
        start += PIECE_BYTES;
        if (start >= packed.length) controller.close();
      },
    },
    { highWaterMark: 0 },
  );
  return new XzReadableStream(pieces);
}
