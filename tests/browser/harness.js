// Starts the real server and a real browser, and works the page as a person does.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { IS_FIREFOX, catchDownload, launchBrowser, newPage } from "./browsers.js";

const PROGRAM = process.env.HENSOKU ?? fileURLToPath(new URL("../../target/debug/hensoku", import.meta.url));

const DESKTOP = { width: 1400, height: 850 };

export class Site {
  #idlePages = [];

  static async start(...options) {
    const site = new Site();
    site.downloads = mkdtempSync(join(tmpdir(), "hensoku-"));
    site.browser = await launchBrowser(site.downloads);
    site.data = mkdtempSync(join(tmpdir(), "hensoku-"));
    site.server = spawn(PROGRAM, ["serve", "--data", site.data, "--port", "0", "--seed", "1", ...options], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [line] = await once(createInterface(site.server.stdout), "line", { signal: AbortSignal.timeout(60_000) });
    site.address = new URL(line).origin;
    site.key = new URL(line).searchParams.get("key");
    site.context = await site.browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce" });
    return site;
  }

  async stop() {
    this.server.kill();
    await this.browser.close();
    for (const folder of [this.data, this.downloads]) rmSync(folder, { recursive: true, force: true });
  }

  /** The address of a game, or of the gallery. */
  link(id = "") {
    return `${this.address}/?key=${this.key}#${id}`;
  }

  async ask(name, fields = {}) {
    const options = {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${this.key}` },
      body: JSON.stringify(fields),
    };
    const response = await fetch(`${this.address}/api/${name}`, options);
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  }

  /** Waits until the server runs so many jobs. */
  async searchesComeTo(count, { signal }) {
    while ((await this.ask("load")).searches !== count) await setTimeout(20, undefined, { signal });
  }

  /** A new tab on a phone with a touch screen. */
  async phone(test, viewport = { width: 390, height: 720 }) {
    const context = await this.browser.newContext({
      viewport,
      hasTouch: true,
      isMobile: true,
      reducedMotion: "reduce",
    });
    const tab = await this.tab(test, context);
    test.after(() => context.close());
    return tab;
  }

  /**
   * A tab, which fails the test if anything is logged as an error in it. Loading the page takes longer than most tests,
   * so it is that of the last test, if that ended on a game. With a `context` it is always new.
   */
  async tab(test, context) {
    const idle = context ? undefined : this.#idlePages.pop();
    const tab = new Tab(this, idle ?? (await newPage(context ?? this.context)));
    test.after(async () => {
      if (context) await tab.page.close();
      else await this.#putAside(tab.page);
      assert.deepEqual(tab.errors, []);
    });
    return tab;
  }

  async #putAside(page) {
    const isAsNew = !page.isClosed() && page.viewportSize().width === DESKTOP.width;
    if (!isAsNew || !(await page.isVisible("#table"))) return page.close();
    // Leaving the game stops its searches.
    await page.evaluate(() => void (location.hash = "list"));
    await page.waitForSelector("#list");
    for (const event of ["console", "pageerror", "dialog"]) page.removeAllListeners(event);
    this.#idlePages.push(page);
  }
}

export class Tab {
  errors = [];

  constructor(site, page) {
    this.site = site;
    this.page = page;
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.stack));
  }

  /** Unless the set-up says otherwise, people have all the seats. */
  async open(game, setup = {}) {
    const { id } = await this.site.ask("open", { game, ...setup });
    await this.page.evaluate(() => document.querySelector("#table")?.removeAttribute("data-version"));
    // Once the page has the key, it changes games without loading again.
    await this.page.goto(
      this.page.url().startsWith(this.site.address) ? `${this.site.address}/#${id}` : this.site.link(id),
    );
    await this.page.waitForSelector("#table[data-version]");
    return this;
  }

  /** What the server says of the game that the tab shows. */
  scene() {
    return this.site.ask("scene", { table: new URL(this.page.url()).hash.slice(1) });
  }

  async pointAt(spot) {
    const { x, y, width, height } = await this.page.evaluate(
      (spot) => document.querySelector(`#play [data-spot="${spot}"]`).getBoundingClientRect().toJSON(),
      spot,
    );
    return [x + width / 2, y + height / 2];
  }

  async click(...spots) {
    for (const spot of spots) await this.page.mouse.click(...(await this.pointAt(spot)));
  }

  /** In Firefox the mouse stands in for the finger. */
  async tap(...spots) {
    if (IS_FIREFOX) return this.click(...spots);
    for (const spot of spots) await this.page.touchscreen.tap(...(await this.pointAt(spot)));
  }

  /** Clicks a button that saves a file, and gives the file's `name` and `text`. */
  download(selector) {
    return catchDownload(this.page, this.site.downloads, () => this.page.click(selector));
  }

  /** Takes a request that was meant to fail off the errors. Only Chromium logs it. */
  expectRefusal(status = 400) {
    if (!IS_FIREFOX) assert.match(this.errors.pop(), new RegExp(`status of ${status}`));
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.pointAt(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointAt(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Does something, and waits until the page shows the changed game. */
  async change(deed) {
    const before = await this.page.evaluate(() => document.querySelector("#table").dataset.version);
    await deed();
    await this.page.waitForFunction((before) => document.querySelector("#table").dataset.version !== before, before);
  }

  /** Clicks spots, and then the button for a step if one is named. */
  move(spots, step) {
    return this.change(async () => {
      await this.click(...spots.split(" ").filter(Boolean));
      if (step) await this.page.click(`[data-step="${step}"]`);
    });
  }

  /** The values of an attribute, on the board. */
  values(attribute) {
    return this.page.$$eval(
      `#board [${attribute}]`,
      (all, name) => all.map((one) => one.getAttribute(name)).sort(),
      attribute,
    );
  }

  /** Each as `White N g1`. */
  men() {
    return this.values("data-man");
  }

  async hasMen(...wanted) {
    const men = await this.men();
    for (const man of wanted) assert.ok(men.includes(man), `no ${man} among ${men}`);
  }

  /** Waits until a part of the page has a text. */
  reads(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }
}
