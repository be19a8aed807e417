// Prints the milliseconds from the click that ends a step to the frame that shows it. It is a measurement, not a test.

import { Site, Tab } from "./harness.js";

const STEPS = 20;

const site = await Site.start();
const tab = new Tab(site, await site.context.newPage());
const names = process.argv.length > 2 ? process.argv.slice(2) : (await site.ask("games")).map(({ name }) => name);

/** The promise that it leaves on the page is kept after the next change has been painted. */
function startStopwatch() {
  let start;
  const note = ({ timeStamp }) => (start = timeStamp);
  // A button acts when it is let go, and a cell when it is pressed.
  document.onpointerdown = note;
  document.onpointerup = (event) => event.target.closest("[data-step]") && note(event);
  window.stopwatch = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document.querySelector("#table"), { attributeFilter: ["data-version"] });
  });
}

async function timeStep({ clicks, step }) {
  await tab.page.evaluate(startStopwatch);
  await tab.click(...clicks.slice(0, -1));
  await tab.page.waitForTimeout(40);
  await tab.click(...clicks.slice(-1));
  if (clicks.length === 0 || (await tab.page.isVisible("#choices"))) await tab.page.click(`[data-step="${step}"]`);
  return tab.page.evaluate(() => window.stopwatch);
}

function report(name, times) {
  const share = (part) => times.toSorted((a, b) => a - b)[Math.floor(part * (times.length - 1))].toFixed(0);
  console.log(`${name}: median ${share(0.5)}, 99th percentile ${share(0.99)}, most ${share(1)}, of ${times.length}`);
}

try {
  const all = [];
  for (const name of names) {
    const times = [];
    await tab.open(name);
    for (let scene; times.length < STEPS && (scene = await tab.scene()).gestures.length > 0;) {
      if (await tab.page.isVisible("#curtain")) await tab.page.click("#curtain button");
      times.push(await timeStep(scene.gestures[(7919 * times.length) % scene.gestures.length]));
    }
    report(name, times);
    all.push(...times);
  }
  report("all", all);
} finally {
  await site.stop();
}
