// Times pages in headless Chromium for fixtures/bench, and prints JSON with milliseconds.
//
//   node measure.js load RUNS PAGE...    for each page, the medians of its first picture and of being ready
//   node measure.js filter PAGE QUERY    a notebook's time to be ready, and to answer each key and each filter

import { pathToFileURL } from "node:url";
import { launch } from "../test/browser.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
const viewport = { width: 1440, height: 900 };

/** Runs in the page before its own script. A page has its picture at the end of the frame in which it first draws a point. */
function watchCanvas() {
  const { prototype } = CanvasRenderingContext2D;
  const { arc } = prototype;
  prototype.arc = function (...numbers) {
    prototype.arc = arc;
    setTimeout(() => performance.mark("picture"));
    arc.apply(this, numbers);
  };
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function markOf(page, name) {
  const mark = await page.waitForFunction((wanted) => performance.getEntriesByName(wanted)[0]?.startTime, name, { polling: 100 });
  return Number(await mark.jsonValue());
}

/** @param {string} path */
async function load(path) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(watchCanvas);
  await page.goto(pathToFileURL(path).href);
  const picture = await markOf(page, "picture");
  // A page with no part to unpack has all its data when it first draws.
  const unpacks = await page.evaluate(() => document.querySelector("script[type='application/gzip']") !== null);
  const ready = unpacks ? Math.max(picture, await markOf(page, "ready")) : picture;
  await page.close();
  return { picture, ready };
}

/**
 * Loads the pages in turn, so that a slow moment of the machine costs each the same.
 * @param {number} runs
 * @param {string[]} paths
 */
async function loads(runs, paths) {
  const all = paths.map(() => /** @type {{picture: number, ready: number}[]} */ ([]));
  for (let run = 0; run < runs; run++) {
    for (const [i, path] of paths.entries()) all[i].push(await load(path));
  }
  const median = (/** @type {number[]} */ times) => times.sort((a, b) => a - b)[times.length >> 1];
  return all.map((times) => ({ picture: median(times.map(({ picture }) => picture)), ready: median(times.map(({ ready }) => ready)) }));
}

/**
 * Runs in the page. Each time runs from the event to the end of the frame that shows its result.
 * @param {string} query
 */
async function typeAndFilter(query) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const timed = async (/** @type {() => unknown} */ act) => {
    await frame();
    const start = performance.now();
    await act();
    await frame();
    return performance.now() - start;
  };
  const box = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const addresses = [...document.querySelectorAll("#filters a")].map((link) => link.getAttribute("href") ?? "");
  const [keys, filters] = /** @type {number[][]} */ ([[], []]);
  box.focus();
  await frame();
  for (const letter of query) {
    box.value += letter;
    keys.push(await timed(() => box.dispatchEvent(new Event("input"))));
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
  for (const address of addresses) {
    filters.push(await timed(() => new Promise((resolve) => {
      addEventListener("hashchange", resolve, { once: true });
      location.hash = address;
    })));
  }
  return { keys, filters };
}

/**
 * @param {string} path
 * @param {string} query
 */
async function filter(path, query) {
  const page = await browser.newPage({ viewport });
  await page.goto(pathToFileURL(path).href);
  return { ready: await markOf(page, "ready"), ...(await page.evaluate(typeAndFilter, query)) };
}

const [task, first, ...rest] = process.argv.slice(2);
try {
  console.log(JSON.stringify(task === "load" ? await loads(Number(first), rest) : await filter(first, rest.join(" "))));
} finally {
  await browser.close();
}
