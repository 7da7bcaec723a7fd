import assert from "node:assert/strict";
import { test } from "node:test";
import { markup, repository } from "./repository.js";
import { back, fitsWidth, go, hasFocus, phone, shows, tap, visit } from "./visit.js";

/** @import { Page } from "playwright-core" */

const shop = repository("shop");
const oddName = "<img src=x onerror=alert(1)> & #1.txt";
const store = "from store.disk import flush\n\ndef save():\n    flush()\n\ndef load():\n    return 1\n";
const cart = "from store.files import save, load\n\ndef checkout():\n    save()\n    load()\n";
const users = Array.from({ length: 500 }, (_, i) => [`plugins/group${i % 5}/plugin${i}.py`, `from core.log import warn\n\nwarn(${i})\n`]);
shop.commit({ ...Object.fromEntries(users), "core/log.py": "def warn(n):\n    pass\n", [oddName]: "odd\n" });
shop.commit({ "store/disk.py": "def flush():\n    pass\n" });
shop.commit({ "app/tax.py": "RATE = 1\n" });
for (const round of [1, 2, 3]) shop.commit({ "app/cart.py": `${cart}# ${round}\n`, "store/files.py": `${store}# ${round}\n` });
shop.commit({ "app/cart.py": cart });
shop.share();
const steps = [{ path: "app/cart.py", role: "sums" }, { path: "app/tax.py", role: markup }];
shop.write(
  { type: "flow", title: "Checkout total", steps, verified: ["app/cart.py", "app/tax.py"] },
  { type: "lesson", kind: "decision", title: "Plugins are small", body: "One job each.", covers: ["plugins/group1", "plugin2?.py"] },
  { type: "lesson", kind: "trap", title: "Only mine", body: "Not for others.", anchors: [{ path: "app/cart.py" }], private: true },
);
shop.commit({ "app/tax.py": "RATE = 2\n" });
shop.git("checkout", "-qb", "other");
shop.coldstart("kb", "add", "store/disk.py", "flush", "-m", "Syncs.");
shop.commit();
shop.git("checkout", "-q", "main");
shop.coldstart("kb", "add", "store/disk.py", "flush", "-m", "Does not sync.");
shop.commit();
shop.git("merge", "-q", "other");
const graph = shop.page("graph");
const atCart = { hash: "#file=app/cart.py" };

/** @type {(page: Page, path: string) => import("playwright-core").Locator} */
const neighbour = (page, path) => page.locator(`.column:last-child [data-path="${path}"]`);

/**
 * Gives the sphere's pixels, once what was asked for has been drawn.
 * @param {Page} page
 */
function picture(page) {
  return page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return /** @type {HTMLCanvasElement} */ (document.getElementById("globe")).toDataURL();
  });
}

test("the sphere turns, zooms and follows the theme", () =>
  visit(graph, async (page) => {
    await shows(page, ".figures p", "507files", /relations/, "3notes");
    const pictures = [await picture(page)];
    assert.ok(pictures[0] === (await picture(page)), "it moves though motion is reduced");
    await page.mouse.move(700, 400);
    await page.mouse.down();
    await page.mouse.move(800, 450);
    await page.mouse.up();
    pictures.push(await picture(page));
    await page.getByLabel("Zoom in").click();
    pictures.push(await picture(page));
    await page.getByLabel("Dark theme").click();
    pictures.push(await picture(page));
    assert.equal(new Set(pictures).size, 4);
  }));

test("a point opens by keyboard and by mouse", () =>
  visit(graph, async (page) => {
    await page.locator("#globe").press("ArrowLeft");
    const name = await page.locator("#tip b").innerText();
    await page.keyboard.press("Enter");
    await shows(page, "#panel h1", name);
    await page.keyboard.press("Escape");
    await page.locator("#globe").waitFor();
    const box = /** @type {{x: number, y: number, width: number, height: number}} */ (await page.locator("#globe").boundingBox());
    for (let step = 0; step < 100 && !(await page.locator("#tip").isVisible()); step++) {
      await page.mouse.move(box.x + box.width / 2 + 3 * step, box.y + box.height / 2 + step);
    }
    const pointed = await page.locator("#tip b").innerText();
    await page.mouse.down();
    await page.mouse.up();
    await shows(page, "#panel h1", pointed);
  }));

test("each relation is named, and can be filtered out", () =>
  visit(graph, async (page) => {
    await shows(page, '[data-path="store/files.py"] .relation', "imports", "calls save(), load()", "edited together · 3 of 4 commits");
    await shows(page, '[data-path="app/tax.py"] .relation', "same note · Checkout total");
    await page.locator("#show-note").click();
    await shows(page, ".node b", "files.py");
    await back(page);
    await shows(page, ".node b", /\.py/, /\.py/);
  }, atCart));

test("two levels show, the view slides along, and back returns", () =>
  visit(graph, async (page) => {
    await neighbour(page, "store/files.py").click();
    await shows(page, ".column > h2 b", "cart.py", "files.py");
    await neighbour(page, "store/disk.py").click();
    await shows(page, ".column > h2 b", "files.py", "disk.py");
    await page.reload();
    await shows(page, "#trail a", "← Sphere", "cart.py", "files.py", "disk.py");
    await back(page);
    await shows(page, ".column > h2 b", "cart.py", "files.py");
  }, atCart));

test("500 neighbours are grouped by folder", () =>
  visit(graph, async (page) => {
    await shows(page, ".column > h2 .hint", "500 connections");
    assert.equal(await page.locator("a.node").count(), 6);
    await shows(page, "summary.node", ...Array(5).fill(/^plugins\/group\d\d+ files$/));
    await page.locator("summary.node", { hasText: "group4" }).click();
    await neighbour(page, "plugins/group4/plugin499.py").click();
    await shows(page, "#panel h1", "plugin499.py");
  }, { hash: "#file=core/log.py" }));

test("search finds a symbol, and the panel has the shared notes", () =>
  visit(graph, async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("checkout");
    await page.keyboard.press("Enter");
    await shows(page, "#panel [aria-current] .mono", "checkout");
    await shows(page, "#panel h3", "Checkout total");
    await page.locator("#search").fill("nothing-like-it");
    await shows(page, "#matches", "No path or symbol matches.");
  }));

test("colourings rank churn and show what lacks notes", () =>
  visit(graph, async (page) => {
    await page.locator("#by-churn").click();
    await shows(page, "#legend section a >> nth=0", "cart.py4");
    await page.locator("#by-notes").click();
    await shows(page, "#legend section:has-text('Stale') a", "tax.py2");
    await shows(page, "#legend section:has-text('no notes') a", "files.py3");
  }));

test("markup in a path or a note stays text", () =>
  visit(graph, async (page) => {
    await shows(page, "#panel .claim .prose", markup);
    await page.locator("#search").fill("onerror");
    await page.keyboard.press("Enter");
    await shows(page, "#panel h1", oddName);
    assert.equal(await page.locator("img").count(), 0);
  }, { hash: "#file=app/tax.py" }));

test("a link to an unknown file says so", () =>
  visit(graph, (page) => shows(page, "#help", "gone.py is not in this graph."), { hash: "#file=gone.py" }));

test("a phone shows one level", () =>
  visit(graph, async (page) => {
    await tap(neighbour(page, "store/files.py"));
    await shows(page, ".column > h2 b", "files.py");
    await fitsWidth(page);
    await tap(page.getByText("← Sphere"));
    await page.locator("#globe").waitFor();
    await fitsWidth(page);
    await tap(page.locator("#by-layers"));
    await page.locator("#box-app").waitFor();
    await fitsWidth(page);
  }, { ...phone, ...atCart }));

test("on a phone, a second file and a symbol open at their top", () =>
  visit(graph, async (page) => {
    const scrollDown = async () => assert.ok(await page.$eval("#flat", (pane) => Object.assign(pane, { scrollTop: 999 }).scrollTop > 0));
    await scrollDown();
    await go(page, { file: "store/files.py" });
    assert.equal(await page.$eval("#flat", (pane) => pane.scrollTop), 0);
    await scrollDown();
    await tap(page.locator("#panel a", { hasText: "save" }));
    await shows(page, "#symbol .way", "calls it incheckout", "callsflush");
    assert.equal(await page.$eval("#flat", (pane) => pane.scrollTop), 0);
    await fitsWidth(page);
  }, { ...phone, ...atCart }));

test("a note on a folder or glob is on its files, and a contest is flagged with both sides", () =>
  visit(graph, async (page) => {
    for (const file of ["plugins/group1/plugin1.py", "plugins/group3/plugin23.py"]) {
      await go(page, { file });
      await shows(page, "#panel .note :is(.badge, h3)", "=covered code unchanged", "Plugins are small");
    }
    await go(page, { file: "plugins/group3/plugin33.py" });
    await shows(page, "#panel .note");
    await go(page, { file: "store/disk.py" });
    await shows(page, "#panel .note :is(.meta .badge, .prose)", "⇄contested", "Syncs.", "Does not sync.");
    await go(page, { colour: "notes" });
    await shows(page, "#legend div.item:has-text('note is'), #legend div.item:has-text('hold')", "a note is contested1", "a note is stale1", "notes hold109");
  }));

test("a list says what it cut, and gives the rest", () =>
  visit(graph, async (page) => {
    await shows(page, "#legend h2:has-text('Most connected')", "Most connected · 15 of 100");
    await page.getByText("85 more").click();
    await shows(page, "#legend section:has-text('Most connected') a", ...Array(100).fill(/^plugin\d+\.py/));
  }, { hash: "#folder=plugins/group0" }));

test("a label on the sphere opens what it names", () =>
  visit(graph, async (page) => {
    /** Notes where each text was last drawn. */
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (/** @type {string} */ text, /** @type {number} */ x, /** @type {number} */ y) {
        this.canvas.setAttribute("data-labels", JSON.stringify({ ...JSON.parse(this.canvas.dataset.labels ?? "{}"), [text]: { x, y } }));
        fillText.call(this, text, x, y);
      };
    });
    const clickLabel = async (/** @type {RegExp} */ wanted) => {
      await page.$eval("#globe", (globe) => globe.removeAttribute("data-labels"));
      await page.getByLabel("Zoom in").click();
      await picture(page);
      const labels = Object.entries(JSON.parse((await page.locator("#globe").getAttribute("data-labels")) ?? "{}"));
      const [text, position] = labels.find(([drawn]) => wanted.test(drawn)) ?? assert.fail(`no label is like ${wanted}`);
      await page.locator("#globe").click({ position });
      return text;
    };
    await shows(page, ".scope h1", await clickLabel(/^plugins\/group/));
    await shows(page, "#panel h1", await clickLabel(/\.py$/));
  }));

test("the focus goes with Enter and Esc", () =>
  visit(graph, async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("flush");
    await page.keyboard.press("Escape");
    await shows(page, "#matches");
    await hasFocus(page, "#search");
    await page.locator("#search").fill("flush()");
    await page.keyboard.press("Enter");
    await hasFocus(page, "#symbol-name");
    await page.keyboard.press("Escape");
    await hasFocus(page, ".node");
    await page.keyboard.press("Enter");
    await hasFocus(page, ".column:last-child .node");
    await page.keyboard.press("Escape");
    await hasFocus(page, "#globe");
    await page.locator("#legend a[title=store]").press("Enter");
    await hasFocus(page, "#all-folders");
  }));

test("a repository without files has a page", () =>
  visit(repository("bare").page("graph"), (page) => shows(page, "#legend > .hint", "No file is indexed here.")));
