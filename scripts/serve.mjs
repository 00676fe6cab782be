// A static server on loopback, for `npm start` and the tests.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".svg": "image/svg+xml" };

/**
 * Serves a folder on `port`, or on any free one if that is taken.
 * @param {string} folder
 * @param {number} [port]
 * @returns {Promise<{ address: string, close: () => void }>}
 */
export function serve(folder, port = 0) {
  const server = createServer(async (request, response) => {
    // Parsing as a URL resolves every "..", so no path leaves the folder.
    const path = URL.parse(request.url ?? "/", "http://localhost")?.pathname.replace(/\/$/, "/index.html") ?? "";
    const body = await readFile(join(folder, path)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8` });
    response.end(body ?? "Not found");
  });
  return new Promise((resolve) => {
    server.once("error", () => server.listen(0, "127.0.0.1"));
    server.listen(port, "127.0.0.1", () => {
      const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ address: `http://127.0.0.1:${port}/`, close: () => server.close().closeAllConnections() });
    });
  });
}
