// Serves the static site as a plain host would: under a path, with no special headers. The harness then works its page.

import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { launchBrowser } from "../../../tests/browser/browsers.js";
import { Site } from "../../../tests/browser/harness.js";

const FOLDER = process.env.HENSOKU_SITE ?? fileURLToPath(new URL("../public", import.meta.url));
const PATH = "/some/where/";
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class StaticSite extends Site {
  /** The names of the files that have been fetched. */
  fetched = new Set();
  /** The names of those that the host has lost. */
  missing = new Set();

  static async start() {
    const site = new StaticSite();
    site.server = createServer((request, response) => site.#serve(request, response)).listen(0, "127.0.0.1");
    await once(site.server, "listening");
    site.address = `http://127.0.0.1:${site.server.address().port}${PATH.slice(0, -1)}`;
    site.downloads = await mkdtemp(join(tmpdir(), "hensoku-"));
    site.browser = await launchBrowser(site.downloads);
    site.context = await site.browser.newContext({ viewport: { width: 1400, height: 850 }, reducedMotion: "reduce" });
    return site;
  }

  async stop() {
    await this.browser.close();
    this.server.close();
    await rm(this.downloads, { recursive: true, force: true });
  }

  link(rest = "") {
    return `${this.address}/#${rest}`;
  }

  /** What all that has been fetched comes to, with gzip. */
  async compressedBytes() {
    let bytes = 0;
    for (const name of this.fetched) bytes += (await promisify(gzip)(await readFile(join(FOLDER, name)))).length;
    return bytes;
  }

  async #serve(request, response) {
    const { pathname } = new URL(request.url, this.address);
    const name = pathname.slice(PATH.length) || "index.html";
    const isOffered = pathname.startsWith(PATH) && !this.missing.has(name);
    const contents = isOffered && (await readFile(join(FOLDER, name)).catch(() => false));
    if (!contents) return response.writeHead(404).end();
    this.fetched.add(name);
    response.writeHead(200, { "Content-Type": MEDIA_TYPES[extname(name)] ?? "application/octet-stream" }).end(contents);
  }
}
