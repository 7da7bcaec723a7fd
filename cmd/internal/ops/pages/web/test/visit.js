import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { inFirefox, launch } from "./browser.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

export const phone = { viewport: { width: 360, height: 740 }, hasTouch: !inFirefox };

/**
 * Firefox cannot be made to take touches.
 * @param {import("playwright-core").Locator} target
 */
export function tap(target) {
  return inFirefox ? target.click() : target.tap();
}

/**
 * Opens a page and uses it. A console message, an uncaught error, a dialog or a request fails the test.
 * @param {string} path
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions & {hash?: string}} options
 */
export async function visit(path, use, options = {}) {
  assert.deepEqual(await complaintsOf(path, use, options), []);
}

/**
 * @param {string} path
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions & {hash?: string}} options
 */
export async function complaintsOf(path, use, { hash = "", ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce", offline: !inFirefox, ...options });
  const address = pathToFileURL(path).href;
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url().split("#")[0] === address || request.url().startsWith("data:") || complaints.push(`request: ${request.url()}`));
  try {
    await page.goto(address + hash);
    await page.locator("body[data-ready], .failure").waitFor();
    await use(page);
    return complaints;
  } finally {
    await page.close();
  }
}

/**
 * Waits until the visible elements that a selector finds hold these texts, one each.
 * @param {Page} page
 * @param {string} selector
 * @param {(string | RegExp)[]} wanted
 */
export async function shows(page, selector, ...wanted) {
  const deadline = Date.now() + 15_000;
  for (;;) {
    const texts = (await page.locator(selector).filter({ visible: true }).allTextContents()).map((text) => text.trim());
    const expected = wanted.map((text, i) => (text instanceof RegExp && text.test(texts[i] ?? "") ? texts[i] : text));
    const agree = texts.length === wanted.length && texts.every((text, i) => text === expected[i]);
    if (agree || Date.now() > deadline) return assert.deepEqual(texts, expected, `${selector} shows ${JSON.stringify(texts)}, not ${wanted}`);
    await page.waitForTimeout(25);
  }
}

/**
 * Fails if the page, or a pane that is meant to scroll only up and down, is wider than its room.
 * @param {Page} page
 */
export async function fitsWidth(page) {
  const tooWide = await page.$$eval("html, #reader, #rows, #panel, #legend, #layers, #symbol, #filters, .nodes", (panes) =>
    panes.filter((pane) => pane.scrollWidth > pane.clientWidth).map((pane) => pane.id || pane.tagName),
  );
  assert.deepEqual(tooWide, []);
}

/**
 * Goes to another view of an open page, and waits until it is drawn.
 * @param {Page} page
 * @param {Record<string, string>} view
 */
export function go(page, view) {
  return page.evaluate((hash) => new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(null), { once: true });
    location.hash = hash;
  }), String(new URLSearchParams(view)));
}

/**
 * Waits until the focus is on what a selector finds.
 * @param {Page} page
 * @param {string} selector
 */
export async function hasFocus(page, selector) {
  await page.locator(`:is(${selector}):focus`).waitFor({ timeout: 15_000 });
}

/**
 * Presses the back button. In Firefox, Playwright's own goBack may wait for a load that never comes.
 * @param {Page} page
 */
export function back(page) {
  return page.evaluate(() => new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(null), { once: true });
    history.back();
  }));
}
