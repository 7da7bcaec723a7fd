import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { inFirefox } from "./browser.js";
import { repository, unpacked } from "./repository.js";
import { complaintsOf, shows, visit } from "./visit.js";

const shop = repository("shop");
shop.commit({ "cart.py": "TOTAL = 1\n" });
shop.share();
shop.coldstart("kb", "add", "cart.py", "-m", "For everyone.");
const lesson = { type: "lesson", kind: "trap", anchors: [{ path: "cart.py" }] };
shop.write({ ...lesson, title: "Mine", body: "For me alone.", private: true });
shop.hold({ ...lesson, title: "Unsure", body: "For review." });
shop.write({ type: "lesson", kind: "decision", title: "My decision", body: "For me alone.", covers: ["*.py"], private: true });
const token = "ghp_" + "a1B2c3D4e5F6".repeat(3);
shop.commit({ "cart.py": `TOTAL = 2\nTOKEN = "${token}"\n` });

for (const command of [["graph"], ["kb", "view"]]) {
  const name = command.join(" ");
  const path = shop.page(...command);
  const html = readFileSync(path, "utf8");

  test(`${name}: the file holds no absolute path, private note or held write`, () => {
    const all = html + unpacked(path);
    const sought = ["For everyone.", shop.dir, "For me alone.", "Mine", "My decision", "For review.", token];
    assert.deepEqual(sought.filter((text) => all.includes(text)), ["For everyone."]);
  });

  test(`${name}: a chosen theme outlasts a reload`, () =>
    visit(path, async (page) => {
      const scheme = () => page.$eval("html", (root) => getComputedStyle(root).colorScheme);
      assert.equal(await scheme(), "light");
      await page.getByLabel("Dark theme").click();
      await page.reload();
      await page.locator("body[data-ready]").waitFor();
      assert.equal(await scheme(), "dark");
    }));

  test(`${name}: the policy refuses a request, and a script that is not the page's`, async () => {
    const complaints = await complaintsOf(path, async (page) => {
      const outcomes = await page.evaluate(async () => {
        document.body.append(Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }));
        return [document.title === "ran", await fetch("data:,").then(() => true, () => false)];
      });
      assert.deepEqual(outcomes, [false, false]);
    });
    // Firefox does not pass on what its policy logs.
    if (!inFirefox) assert.match(complaints.join(), /Content Security Policy/);
  });

  test(`${name}: a file that was cut short says so`, async () => {
    writeFileSync(path + ".cut.html", html.slice(0, -100));
    await complaintsOf(path + ".cut.html", (page) => shows(page, ".failure", /cut short/));
  });
}
