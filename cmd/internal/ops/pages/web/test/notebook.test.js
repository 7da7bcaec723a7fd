import assert from "node:assert/strict";
import { test } from "node:test";
import { inFirefox } from "./browser.js";
import { markup, repository } from "./repository.js";
import { back, fitsWidth, go, hasFocus, phone, shows, tap, visit } from "./visit.js";

const shop = repository("shop");
const net = (/** @type {number} */ timeout) => `TIMEOUT = ${timeout}\n\ndef fetch():\n    return TIMEOUT\n\ndef parse():\n    return []\n`;
shop.commit({
  ".gitattributes": "*.jsonl merge=union\n",
  "lib/http/net.py": net(30), "lib/disk/old.py": "OLD = 1\n", "app/cart.py": "def total():\n    return 1\n", "app/tax.py": "RATE = 1\n",
});
shop.share();
const facets = [{ symbol: "fetch", detail: "Gives up after 30 s." }, { symbol: "parse", detail: "Splits at commas." }];
const steps = [{ path: "app/cart.py", symbols: ["total"], role: "Sums the lines." }, { path: "app/tax.py", role: "Adds **tax**." }];
/** @type {(id: string, title: string, more?: object) => object} */
const trap = (id, title, more) =>
  ({ type: "lesson", kind: "trap", id, title, body: "Mind this.", anchors: [{ path: "app/cart.py" }], verified: ["app/cart.py"], ...more });
const oddBody = `${markup} [run](javascript:alert(1)) ![seen](https://example.com/a.png) List<String> ${"long".repeat(60)}`;
shop.write(
  { type: "file-hub", path: "lib/http/net.py", facets },
  { type: "file-single", path: "lib/disk/old.py", summary: "Reads the old format." },
  { type: "file-single", path: "app/tax.py", summary: "Has the rates." },
  { type: "flow", id: "checkout", title: "Checkout total", steps, verified: ["app/cart.py", "app/tax.py"] },
  trap("cached", "Totals are cached", { body: "Call `touch()` before [[checkout]].", identityAliases: ["memoized"] }),
  trap("odd", markup, { kind: "rule", body: oddBody }),
  trap("withdrawn", "Totals are floats"),
  trap("mine", "Only mine", { private: true }),
  { type: "lesson", kind: "absence", id: "no-retry", title: "Nothing is retried", body: "One try.", scope: { terms: ["backoff"] } },
);
shop.hold(trap("doubtful", "Not sure of this"));
shop.coldstart("kb", "retract", "withdrawn");
shop.commit();
shop.git("checkout", "-qb", "other");
shop.coldstart("kb", "add", "app/tax.py", "-m", "Rates are per region.");
shop.commit();
shop.git("checkout", "-q", "main");
shop.coldstart("kb", "add", "app/tax.py", "-m", "Rates are per country.");
shop.git("rm", "-q", "lib/disk/old.py");
shop.commit({ "lib/http/net.py": net(5), "lib/retry.py": "def backoff():\n    pass\n" });
shop.git("merge", "-q", "other");
const notebook = shop.page("kb", "view");

test("the first screen has what needs attention", () =>
  visit(notebook, async (page) => {
    await shows(page, "h1", "4 notes need attention");
    await shows(page, ".trouble", /^contested.*tax\.py/, /^absence broken.*Nothing is retried/, /^anchor missing.*old\.py/, /^evidence changed.*net\.py/);
    await page.locator(".trouble a", { hasText: "Nothing is retried" }).click();
    await shows(page, "section:has-text('Found in') p", "lib/retry.py");
    await back(page);
    await page.locator(".trouble a", { hasText: "old.py" }).click();
    await shows(page, ".claim > .hint", "No diff: the file is gone.");
  }));

test("each claim has its state, and a stale one its diff", () =>
  visit(notebook, async (page) => {
    await page.locator(".row", { hasText: "net.py" }).click();
    await shows(page, ".claim header", "fetch◆evidence changed", "parse=code unchanged");
    await shows(page, ".diff pre :is(del, ins)", "-TIMEOUT = 30", "+TIMEOUT = 5");
    await page.reload();
    await shows(page, "h1", "net.py");
  }));

test("a contested claim shows both sides, and the history how they came", () =>
  visit(notebook, async (page) => {
    await page.locator(".row", { hasText: "contested" }).click();
    await shows(page, "#reader .prose", "Rates are per region.", "Rates are per country.");
    await shows(page, ".history li", /without having seen.*per country/, /per region/, /Has the rates/);
  }));

test("a link leads to a flow, which is drawn as its steps and links back", () =>
  visit(notebook, async (page) => {
    await page.locator(".prose a", { hasText: "Checkout total" }).click();
    await shows(page, ".step", /^total.*app\/cart\.py.*Sums the lines\./, /^tax\.py.*Adds tax\./);
    await shows(page, "section:has-text('Linked from') a", /Totals are cached/);
    await shows(page, "section:has-text('On the same files') a", /tax\.py/, /onerror/);
    await shows(page, ".step strong", "tax");
    await page.locator(".step header a", { hasText: "tax.py" }).click();
    await shows(page, "h1", "tax.py");
    await back(page);
    await page.locator(".step header a", { hasText: "total" }).click();
    await shows(page, "#tally", /^3 notes/);
  }, { hash: "#note=cached" }));

test("search follows the keys, and is one step back", () =>
  visit(notebook, async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("memo");
    await shows(page, ".row b", "Totals are cached");
    await page.keyboard.type("x");
    await shows(page, "#rows", /^No note matches/);
    await back(page);
    await shows(page, "#tally", /^7 notes/);
    assert.equal(await page.locator("#search").inputValue(), "");
    await page.keyboard.type("TAX");
    await shows(page, ".row b", "tax.py", "Checkout total");
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await shows(page, "h1", "Checkout total");
    await hasFocus(page, "#reader");
    await page.keyboard.press("Escape");
    await shows(page, "h1", "tax.py");
    await hasFocus(page, "#row-checkout");
  }));

test("filters combine, and each can be let go", () =>
  visit(notebook, async (page) => {
    await page.locator("#type-lesson").click();
    await shows(page, "#tally", /^3 notes/);
    await page.locator("#kind-trap").click();
    await shows(page, ".row b", "Totals are cached");
    await page.locator("#state-retracted").click();
    await shows(page, ".row", /retracted$/);
    await page.getByText("Clear").click();
    await page.locator("#folder-lib").click();
    await shows(page, "#tally", /^2 notes/);
    await page.locator('[id="folder-lib/http"]').click();
    await shows(page, ".row b", "net.py");
    await page.locator('[id="folder-lib/http"]').click();
    await shows(page, "#tally", /^7 notes/);
  }));

test("markup stays text, and only a web address is a link", () =>
  visit(notebook, async (page) => {
    await shows(page, "h1", markup);
    await shows(page, "article > .prose", /^<\/script><img src=x onerror=alert\(1\)> \[run\]\(javascript:alert\(1\)\) seen List<String>/);
    assert.deepEqual(await page.$$eval(".prose a", (links) => links.map((link) => link.getAttribute("href"))), ["https://example.com/a.png"]);
    assert.equal(await page.locator("img").count(), 0);
    await fitsWidth(page);
  }, { ...phone, hash: "#note=odd" }));

test("private notes and held writes show only on request", async () => {
  await visit(notebook, (page) => shows(page, "#reader .lead", "mine is not in this page."), { hash: "#note=mine" });
  await visit(shop.page("kb", "view", "--private"), async (page) => {
    await shows(page, ".row:has-text('Only mine') .tag", "private trap");
    await page.locator("#state-held").click();
    await shows(page, "h1", "Not sure of this");
  });
});

test("a phone shows one pane at a time", () =>
  visit(notebook, async (page) => {
    await shows(page, ".row");
    await tap(page.getByText("Browse all notes"));
    await shows(page, "h1");
    await fitsWidth(page);
    await tap(page.locator(".row", { hasText: "net.py" }));
    await shows(page, "h1", "net.py");
    await fitsWidth(page);
    await tap(page.getByText("← Notes"));
    await shows(page, "#tally", /^7 notes/);
  }, phone));

test("the theme follows the system until it is switched", { skip: inFirefox && "Firefox cannot be given a theme for one page" }, () =>
  visit(notebook, async (page) => {
    const scheme = () => page.$eval("html", (root) => getComputedStyle(root).colorScheme);
    assert.equal(await scheme(), "dark");
    await page.getByLabel("Dark theme").click();
    assert.equal(await scheme(), "light");
  }, { colorScheme: "dark" }));

test("an empty notebook says how to begin, and a long one grows as it is scrolled", async () => {
  const other = repository("other");
  other.commit({ "app/cart.py": "TOTAL = 1\n" });
  other.coldstart("kb", "init");
  await visit(other.page("kb", "view"), async (page) => {
    await page.locator("#search").fill("cart");
    await go(page, { q: "carts" });
    await shows(page, ".command", /kb add/, /init/, /kb import/);
  });
  other.write(...Array.from({ length: 100 }, (_, i) => trap(`trap-${i}`, `Trap ${i}`)));
  await visit(other.page("kb", "view"), async (page) => {
    assert.ok((await page.locator(".row").count()) < 100);
    await page.waitForFunction(() => {
      document.querySelector(".row:last-child")?.scrollIntoView();
      return document.querySelectorAll(".row").length === 100;
    });
    await page.locator(".row").last().click();
    await page.getByText("91 more").click();
    await shows(page, ".line", ...Array(99).fill(/Trap/));
  });
});

const library = repository("library");
const covered = ["src/cache/lru.py", "src/cache/deep/ttl.py", "src/cachet.py", "src/api/[id]/get.py", "lib/src/cache/x.py", "docs/a.md", "b.md"];
library.commit({ ...Object.fromEntries(covered.map((path) => [path, "X = 1\n"])), "net.py": net(1), "gone.py": net(2) });
const asTyped = String.raw`__init__.py, *args, **kwargs, src/*/*.py, a/**/b/**/c, \d+\.\d+ &amp; C:\dir\ _a_ 2*3*4`;
const patterns = ["src/cache", "./lib", "deep", "*.md", "src/*/*.py", "src/api/[id]", "{docs,lib}/**/*.py", "src/cache?.py"];
library.write(
  { type: "file-single", path: "net.py", summary: asTyped, anchors: [{ path: "net.py", symbols: ["fetch"] }] },
  { type: "file-hub", path: "gone.py", facets },
  ...patterns.map((pattern, i) => ({ type: "lesson", kind: "decision", id: `on-${i}`, title: `Rule ${i}`, body: "Keep it.", covers: [pattern] })),
  { type: "lesson", kind: "decision", id: "first", title: "Polling", body: "We poll hourly.", rejected: ["push", "mail"] },
  { op: "supersede", id: "first", by: "on-0", reason: "Too slow." },
);
library.commit({ "gone.py": "TIMEOUT = 9\n\ndef fetch():\n    return TIMEOUT\n" });
const shelves = library.page("kb", "view");

test("what looks like Markdown's emphasis or escapes is shown as typed", () =>
  visit(shelves, async (page) => {
    await page.locator("#search").fill("kwargs");
    await shows(page, ".gist, .claim .prose", asTyped, asTyped);
  }));

test("search finds what kb lookup and kb search do", () =>
  visit(shelves, async (page) => {
    const found = async (/** @type {string} */ q) => {
      await go(page, { q });
      return page.$$eval(".row", (all) => all.map((row) => row.id.slice("row-".length)).sort());
    };
    for (const path of covered) {
      const given = [...new Set(library.coldstart("kb", "lookup", path, "--json").match(/on-\d/g))].sort();
      assert.ok(given.length > 0, path);
      assert.deepEqual(await found(path), given, path);
    }
    assert.match((await found("fetch()")).join(), /^gone-py-\w+,net-py-\w+$/);
    assert.match(library.coldstart("kb", "search", "hourly"), /Polling/);
    assert.deepEqual(await found("hourly"), ["first"]);
    await shows(page, ".history .hint:has-text('rejected')", "rejected: push; mail");
  }));

test("a state's filter has every note with a claim in that state", () =>
  visit(shelves, async (page) => {
    for (const state of ["missing", "changed"]) {
      await page.locator(`#state-${state}`).click();
      await page.locator(`#state-${state}[aria-current]`).waitFor();
      await shows(page, ".row b", "gone.py");
    }
  }));

test("every filter is in sight in a window of 1,024 pixels", () =>
  visit(notebook, async (page) => {
    const inSight = await page.$$eval("#filters a", (all) => all.map((link) => {
      const { right, bottom } = link.getBoundingClientRect();
      return link.contains(document.elementFromPoint(right - 4, bottom - 4));
    }));
    assert.ok(inSight.length > 12);
    assert.deepEqual(inSight, inSight.map(() => true));
  }, { viewport: { width: 1024, height: 700 } }));
