// A plain static server for build-site/, reachable from this machine only.

import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("../build-site", import.meta.url));

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".txt": "text/plain; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

/** Serves the site under `folder`. Port 0 takes any free one. */
export async function serveSite({ port = 0, folder = "/" } = {}) {
  const server = createServer(async (request, response) => {
    const [path] = (request.url ?? "").split("?");
    const wanted = path.endsWith("/") ? `${path}index.html` : path;
    try {
      // Only a name that the folder lists is read, so no request can reach outside it.
      const names = await readdir(SITE, { recursive: true });
      const file = names.find((name) => folder + name === wanted) ?? "";
      const body = await readFile(join(SITE, file));
      response.setHeader("Content-Type", MEDIA_TYPES[extname(file)] ?? "application/octet-stream");
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://localhost:${address.port}${folder}`, server };
}
