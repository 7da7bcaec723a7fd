import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { repository } from "./repository.js";
import { complaintsOf, shows } from "./visit.js";

const shop = repository("shop");
shop.commit({ "cart.py": "TOTAL = 1\n" });
shop.coldstart("kb", "add", "cart.py", "-m", "For everyone.");
const lesson = { type: "lesson", kind: "trap", anchors: [{ path: "cart.py" }] };
shop.write({ ...lesson, title: "Mine", body: "For me alone.", private: true });
shop.hold({ ...lesson, title: "Unsure", body: "For review." });
shop.commit({ "cart.py": "TOTAL = 2\n" });

for (const command of [["graph"], ["kb", "view"]]) {
  const name = command.join(" ");
  const path = shop.page(...command);
  const html = readFileSync(path, "utf8");

  test(`${name}: the file holds no absolute path, private note or held write`, () => {
    const all = html + gunzipSync(Buffer.from(html.match(/application\/gzip">([^<]*)/)?.[1] ?? "", "base64"));
    assert.deepEqual(["For everyone.", shop.dir, "For me alone.", "For review."].filter((text) => all.includes(text)), ["For everyone."]);
  });

  test(`${name}: the policy refuses a request, and a script that is not the page's`, async () => {
    const complaints = await complaintsOf(path, async (page) => {
      const outcomes = await page.evaluate(async () => {
        document.body.append(Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }));
        return [document.title === "ran", await fetch("data:,").then(() => true, () => false)];
      });
      assert.deepEqual(outcomes, [false, false]);
    });
    assert.match(complaints.join(), /Content Security Policy/);
  });

  test(`${name}: a file that was cut short says so`, async () => {
    writeFileSync(path + ".cut.html", html.slice(0, -100));
    await complaintsOf(path + ".cut.html", (page) => shows(page, ".failure", /cut short/));
  });
}
