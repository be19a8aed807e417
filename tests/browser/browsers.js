// Starts the system's Chromium, or with HENSOKU_BROWSER=firefox its Firefox.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const NAME = process.env.HENSOKU_BROWSER ?? "chromium";
assert.ok(["chromium", "firefox"].includes(NAME), `HENSOKU_BROWSER is chromium or firefox, and not ${NAME}`);

/** There Playwright has no touch screen and no dark mode, and hears of neither downloads nor failed requests. */
export const IS_FIREFOX = NAME === "firefox";

const FIREFOX_PREFERENCES = {
  "ui.prefersReducedMotion": 1,
  // Firefox would otherwise ask Mozilla for its settings and experiments.
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "nimbus.rollouts.enabled": false,
  // A process for each tab takes longer to start than most tests take to run.
  "fission.autostart": false,
  "dom.ipc.processCount": 1,
  "dom.ipc.keepProcessesAlive.web": 1,
  "dom.ipc.processPrelaunch.enabled": false,
};

/** The program that an environment variable names, or else the first of some names on the PATH. */
function findProgram(variable, names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`no ${names[0]} on PATH; set ${variable}`);
}

export function launchBrowser(downloadsPath) {
  if (!IS_FIREFOX) {
    const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
    return chromium.launch({ executablePath, downloadsPath });
  }
  // This channel drives a stock Firefox over WebDriver BiDi. From 1.65 on, Playwright sends it a command that the ESR
  // lacks (emulation.setMediaFeaturesOverride), which is why package.json pins the version.
  const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
  return firefox.launch({
    channel: "moz-firefox",
    executablePath,
    downloadsPath,
    firefoxUserPrefs: FIREFOX_PREFERENCES,
    // Without it a release ignores services.settings.server.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  });
}

export async function newPage(context) {
  const page = await context.newPage();
  if (!IS_FIREFOX) return page;
  // There `fill` fails to select the number that a field has, and adds to it.
  const fill = page.fill.bind(page);
  page.fill = async (selector, text) => {
    const field = page.locator(selector).first();
    await field.evaluate((field) => field.type === "number" && (field.value = ""));
    return fill(selector, text);
  };
  return page;
}

/** Does something that saves a file, and gives the file's name and text. */
export async function catchDownload(page, downloadsPath, deed) {
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), deed()]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  await deed();
  // Firefox holds the name with an empty file, until the whole takes its place.
  const isWhole = (name) => !name.endsWith(".part") && statSync(join(downloadsPath, name)).size > 0;
  const signal = AbortSignal.timeout(30_000);
  let name;
  while (!(name = readdirSync(downloadsPath).find(isWhole))) await setTimeout(20, undefined, { signal });
  const text = readFileSync(join(downloadsPath, name), "utf8");
  rmSync(join(downloadsPath, name));
  return { name, text };
}
