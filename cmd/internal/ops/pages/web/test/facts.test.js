// The graph is held to what gs and map say about the same repository.

import assert from "node:assert/strict";
import { test } from "node:test";
import { repository } from "./repository.js";
import { go, shows, visit } from "./visit.js";

/** @import { Page } from "playwright-core" */
/** @typedef {{path: string, kind: string, in?: string, through?: string}} Use */
/** @typedef {{name: string, kind: string, startLine: number, callers: Use[], uses: Use[], calls: {path: string, name: string}[]}} Symbol */

const sources = {
  "core/router.ts": "export interface Router {\n  match(path: string): string\n}\nexport const LIMIT = 3\nexport type Route = string\n",
  "core/index.ts": "export { LIMIT } from './router'\n",
  "routers/smart/index.ts": "import { LIMIT, type Router } from '../../core/router'\nexport class Smart implements Router {\n" +
    "  match(path: string) {\n    return this.trim(path)\n  }\n  trim(path: string) {\n    return path.slice(LIMIT)\n  }\n}\n",
  "app/serve.ts": "import type { Route, Router } from '../core/router'\nexport function hc(router: Router, route: Route) {\n  return router.match(route)\n}\n",
  "app/index.ts": "import { Smart } from '../routers/smart'\nimport { hc } from './serve'\nhc(new Smart(), '/')\nexport const all = ['/'].map(hc)\n",
  "app/serve.test.ts": "import { hc } from './serve'\nfunction check() {\n  hc(null, '')\n}\n",
  "go.mod": "module shop\n",
  "store/store.go": "package store\n\ntype Saver interface{ Save(name string) error }\n\nfunc Keep(s Saver) error { return s.Save(prefix) }\n",
  "store/names.go": 'package store\n\nconst prefix = "a"\n',
  "disk/disk.go": "package disk\n\ntype Disk struct{}\n\nfunc (Disk) Save(name string) error { return nil }\n",
  "main.go": 'package main\n\nimport (\n\t"shop/disk"\n\t"shop/store"\n)\n\nfunc main() { store.Keep(disk.Disk{}) }\n',
  "tax/rates.py": "class Rate:\n    def __init__(self):\n        self.value = 1\n\n    def apply(self):\n        return self.value\n",
  "cart/total.py": "from tax.rates import Rate\n\ndef total():\n    return Rate().apply()\n",
};
const shop = repository("shop");
shop.commit(sources);
shop.commit({ "main.go": sources["main.go"] + "// 1\n", "cart/total.py": sources["cart/total.py"] + "# 1\n" });
const graph = shop.page("graph");

/** @param {Iterable<string>} texts */
const sorted = (texts) => [...new Set(texts)].sort();
/** @param {{path: string}[]} places */
const pathsOf = (places = []) => sorted(places.map(({ path }) => path));

/**
 * Gives the neighbours with a relation whose words match.
 * @param {Page} page
 * @param {RegExp} wording
 */
async function related(page, wording) {
  const lines = await page.$$eval(".column .relation", (all) => all.map((line) => [line.closest("a")?.dataset.path ?? "", line.textContent]));
  return sorted(lines.filter(([, text]) => wording.test(text)).map(([path]) => path));
}

/**
 * Gives each entry of one side of a symbol's view as "path: verb name".
 * @param {Page} page
 * @param {string} side
 */
function entries(page, side) {
  return page.$$eval(`#symbol .${side} .way > :not(i)`, (all) =>
    all.map((name) => `${name.closest("[data-path]")?.getAttribute("data-path")}: ${name.parentElement?.firstChild?.textContent} ${name.textContent}`));
}

/** @param {Use[]} uses */
function asEntries(uses) {
  const verb = (/** @type {Use} */ { kind, through }) =>
    kind === "import" ? "imports it" : kind !== "call" ? "names it" : through ? "calls it through an interface" : "calls it";
  const onlyImports = (/** @type {string} */ path) => uses.every((use) => use.path !== path || use.kind === "import");
  return sorted(uses.filter((use) => use.kind !== "import" || onlyImports(use.path)).map((use) => `${use.path}: ${verb(use)} in ${use.in ?? "top level"}`));
}

test("each file has the symbols, imports, callers and partners that gs gives", () =>
  visit(graph, async (page) => {
    for (const file of Object.keys(sources)) {
      /** @type {{symbols: Symbol[], imports: Use[], importers: Use[], editedTogether: Use[]}} */
      const { symbols, imports, importers, editedTogether } = shop.json("gs", file);
      await go(page, { file });
      const rows = await page.$$eval("#panel a.item", (all) => all.map((row) => `${row.getAttribute("title")} ${row.textContent.split(" ").pop()}`));
      assert.deepEqual(rows, symbols.map(({ kind, name, startLine }) => `${kind} ${name} ${startLine}`), file);
      assert.deepEqual(await related(page, /^imports/), pathsOf(imports), `imports of ${file}`);
      // For a file that nothing imports or calls, gs lists what names it.
      assert.deepEqual(await related(page, file === "store/names.go" ? /^used by/ : /^imported by/), pathsOf(importers), `importers of ${file}`);
      assert.deepEqual(await related(page, /^caller/), pathsOf(symbols.flatMap(({ callers }) => callers)), `callers of ${file}`);
      assert.deepEqual(await related(page, /^edited together/), pathsOf(editedTogether), `partners of ${file}`);
    }
    await go(page, { file: "routers/smart/index.ts" });
    await shows(page, '[data-path="app/serve.ts"] .relation', "caller of match() through an interface");
    await go(page, { file: "disk/disk.go" });
    await shows(page, '[data-path="store/store.go"] .relation', "caller of Save() through an interface");
  }));

test("each symbol has the uses and the calls that gs gives", () =>
  visit(graph, async (page) => {
    let compared = 0;
    for (const file of Object.keys(sources)) {
      const names = shop.json("gs", file).symbols.map((/** @type {Symbol} */ { name }) => name);
      /** @type {Symbol[]} */
      const symbols = names.length > 0 ? shop.json("gs", file, "--symbol", names.join(",")).symbols : [];
      for (const { name, uses, calls } of symbols) {
        await go(page, { file, symbol: name });
        assert.deepEqual(sorted(await entries(page, "users")), asEntries(uses), `uses of ${name}`);
        const used = (await entries(page, "used")).map((entry) => entry.replace(/: .* /, " "));
        assert.deepEqual(calls.map((call) => `${call.path} ${call.name}`).filter((call) => !used.includes(call)), [], `calls of ${name}`);
        compared += uses.length + calls.length;
      }
    }
    assert.ok(compared > 30, `only ${compared} were compared`);
  }));

test("each folder uses what map says, and is used by the others that do", () =>
  visit(graph, async (page) => {
    /** @type {{path: string, uses?: {path: string, files: number}[]}[]} */
    const folders = shop.json("map").folders;
    const ties = folders.flatMap(({ path, uses = [] }) => uses.map((use) => ({ from: path, to: use.path, files: use.files })));
    assert.ok(ties.length >= 6);
    const listed = (/** @type {string} */ side) =>
      page.$$eval(`#legend .${side} a`, (all) => all.map((row) => `${row.getAttribute("title")} ${row.lastChild?.textContent?.match(/\d+/)}`).sort());
    for (const { path } of folders) {
      await go(page, { folder: path });
      assert.deepEqual(await listed("uses"), sorted(ties.filter(({ from }) => from === path).map(({ to, files }) => `${to} ${files}`)));
      assert.deepEqual(await listed("used-by"), sorted(ties.filter(({ to }) => to === path).map(({ from, files }) => `${from} ${files}`)));
    }

    await go(page, { view: "layers" });
    const tops = Object.fromEntries(await page.$$eval(".box", (all) => all.map((box) => [box.getAttribute("title"), box.getBoundingClientRect().top])));
    assert.deepEqual(sorted(Object.keys(tops)), pathsOf(folders));
    assert.deepEqual(ties.filter(({ from, to }) => tops[from] >= tops[to]), []);
    await page.locator("#box-routers").click();
    await shows(page, ".box:not(.faded)", "app← 1", "routers1 file", "core→ 1");
  }));

test("search takes a short name, and a path or a symbol as other tools print it", () =>
  visit(graph, async (page) => {
    const first = {
      "hc": "hcserve.ts", "hc()": "hcserve.ts", "app/serve.ts:hc": "hcserve.ts", "Smart#trim": "Smart.trimsmart/index.ts",
      "./app/serve.ts": "serve.tsapp", "app/serve.ts:12": "serve.tsapp", "app/serve.ts:12:5": "serve.tsapp", "app\\serve.ts": "serve.tsapp",
      "/home/me/shop/core/index.ts": "core/index.tscore",
    };
    for (const [typed, found] of Object.entries(first)) {
      await page.locator("#search").fill("");
      await page.locator("#search").fill(typed);
      await shows(page, "#match-0", found);
    }
  }));
