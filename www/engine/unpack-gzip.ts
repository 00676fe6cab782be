export default function unpack(packed: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array> {
  // Not by way of a Blob, which would wait for another process while the page is starting.
  const whole = new ReadableStream({
    start(controller) {
      controller.enqueue(packed);
      controller.close();
    },
  });
  return whole.pipeThrough(new DecompressionStream("gzip"));
}
