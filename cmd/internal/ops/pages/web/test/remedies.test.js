// Every command that the notebook page shows is run, each on its own copy of a notebook that has every trouble.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inFirefox } from "./browser.js";
import { repository, unpacked } from "./repository.js";
import { go, shows, visit } from "./visit.js";

/** @import { Note } from "../notebook/model.js" */

/** @type {(...functions: [name: string, body: string][]) => string} */
const python = (...functions) => functions.map(([name, body]) => `def ${name}(a, b):\n    c = ${body}\n    return [c, a, b, "${body}"]\n`).join("\n");
const shop = repository("shop");
shop.commit({
  "four.py": python(["kept", "a + b"], ["edited", "a - b"], ["renamed", "a * b"], ["deleted", "a / b"]),
  "user.py": "from limits import LIMIT\n\ndef capped(n):\n    return min(n, LIMIT)\n", "limits.py": "LIMIT = 1\n",
  "it's.py": "A = 1\n", "gone.py": python(["lost", "a % b"]), "old.py": "OLD = 'a file that moves'\n", "rival.py": python(["one", "a"], ["two", "b"]),
  "parted.py": python(["stays", "a << b"], ["tied", "a >> b"], ["left", "a ** b"], ["altered", "a // b + a // b + a"]),
  "spare.py": python(["spare", "a or b"]), "cache/lru.py": "SIZE = 1\n", "legacy/x.py": "X = 1\n", "docs/a.md": "Hello\n",
});
shop.share();
/** @type {(kind: string, id: string, more?: object) => object} */
const lesson = (kind, id, more) => ({ type: "lesson", kind, id, title: `About ${id}`, body: "Mind this.", ...more });
/** @type {(path: string, ...symbols: string[]) => object} */
const on = (path, ...symbols) => ({ anchors: [{ path, ...(symbols.length > 0 && { symbols }) }], verified: [path] });
/** @type {(path: string, symbol?: string) => object} */
const step = (path, symbol) => ({ path, role: "Does a part.", ...(symbol && { symbols: [symbol] }) });
/** What a terminal would obey, if it were pasted. */
const keys = "\t\x03\x7f!";
const facets = ["kept", "edited", "renamed", "deleted"].map((symbol) => ({ symbol, detail: String.raw`- it's $HOME, \n and "${symbol}"` + keys }));
const behaviors = ["edited", "deleted"].map((symbol) => ({ concept_id: `when-${symbol}`, detail: "Rounds.", symbols: [symbol] }));
const kinds = ["trap", "rule", "bug-cause", "rationale", "invariant", "tension", "incident", "landmark", "plan", "decision"];
shop.write(
  { type: "file-hub", path: "four.py", summary: "Has four.", facets, behaviors, invariants: ["Stays pure."] },
  { type: "file-hub", path: "parted.py", facets: ["stays", "tied", "left", "altered", "never"].map((symbol) => ({ symbol, detail: `Is ${symbol}.` })) },
  lesson("trap", "followed", on("parted.py", "altered")),
  { type: "file-hub", path: "user.py", facets: [{ symbol: "capped", detail: "At most 1." }] },
  ...["it's.py", "gone.py", "old.py"].map((path) => ({ type: "file-single", path, summary: "Has one job." })),
  { type: "file-hub", path: "rival.py", summary: "Base.", facets: ["one", "two"].map((symbol) => ({ symbol, detail: "Base." })) },
  {
    type: "flow", id: "flow", title: "A flow", verified: ["four.py", "gone.py", "it's.py"],
    steps: [step("four.py", "kept"), step("four.py", "edited"), step("four.py", "renamed"), step("four.py", "deleted"), step("gone.py"), step("it's.py")],
  },
  { type: "flow", id: "unread", title: "Never read", steps: [step("spare.py")] },
  { type: "flow", id: "rival-flow", title: "Rival flow", steps: [step("spare.py")], verified: ["spare.py"] },
  ...kinds.map((kind) => lesson(kind, `changed-${kind}`, on("it's.py"))),
  lesson("trap", "mine", { ...on("four.py", "edited"), private: true }),
  lesson("trap", "lost-symbol", on("four.py", "deleted")),
  lesson("decision", "lost-file", { anchors: [{ path: "gone.py" }, { path: "rival.py" }], verified: ["gone.py", "rival.py"] }),
  lesson("decision", "aged", { covers: ["./cache"] }),
  lesson("subsystem", "aged-subsystem", { covers: ["cache"] }),
  lesson("decision", "lost-folder", { covers: ["legacy", "docs"] }),
  lesson("absence", "broken", { scope: { terms: ["backoff"] } }),
  lesson("absence", "unchecked", { scope: { terms: ["jitter"], globs: ["legacy"] } }),
  lesson("absence", "rival-absence", { scope: { terms: ["xa"] } }),
  ...["rival-decision", "rival-end"].map((id) => lesson("decision", id, { covers: ["docs"] })),
  lesson("plan", "rival-plan"),
  lesson("landmark", "rival-status"),
);
shop.hold(lesson("trap", "doubtful", on("spare.py")));
shop.commit();

/** @param {string} side */
function writeSide(side) {
  const rivals = { facets: [{ symbol: "one", detail: `It's ${side}.` }], behaviors: [{ concept_id: "both", detail: side, symbols: ["one"] }] };
  shop.write(
    { type: "file-hub", path: "rival.py", summary: side, ...rivals },
    { type: "flow", id: "rival-flow", steps: [{ path: "spare.py", role: side }], verified: ["spare.py"] },
    { type: "lesson", id: "rival-decision", title: side, body: side, reason: side, rejected: [side, "a; b"] },
    { type: "lesson", id: "rival-absence", scope: { terms: [`x${side}`] } },
    { type: "lesson", id: "rival-plan", plan: { risks: [side] } },
    { op: "supersede", id: "rival-end", by: side === "left" ? "aged" : "rival-decision", reason: side },
    ...(side === "left"
      ? [{ op: "retract", id: "rival-status", target: { kind: "note" } }]
      : [{ type: "lesson", id: "rival-status", body: side }, { type: "file-hub", path: "rival.py", facets: [{ symbol: "two", detail: side }] }]),
  );
  if (side === "left") shop.coldstart("kb", "retract", "rival.py", "two");
  shop.commit();
}
shop.git("checkout", "-qb", "other");
writeSide("left");
shop.git("checkout", "-q", "main");
writeSide("right");
shop.git("merge", "-q", "other");
shop.git("rm", "-qr", "gone.py", "legacy");
shop.git("mv", "old.py", "new.py");
// No command writes into the past.
const oldThread = { v: 1, ts: "2020-01-01T00:00:00.000Z", id: "idle", type: "lesson", op: "put", "x-kind": "thread", title: "Sharding", body: "Perhaps." };
shop.commit({
  "four.py": python(["kept", "a + b"], ["edited", "b - a"], ["called_otherwise", "a * b"]),
  "parted.py": python(["stays", "a << b"], ["called_otherwise", "a & b"]),
  "east.py": python(["tied", "a >> b"], ["left", "a ** b"], ["altered", "a // b + a // b + a"]).replace("// b + a\n", "// b + b\n"),
  "west.py": python(["tied", "a >> b"]),
  "limits.py": "LIMIT = 2\n", "it's.py": "A = 2\n", "cache/lru.py": "SIZE = 2\n", "retry.py": "backoff = 1\n",
  ".coldstart/notebook/.raw/idle.jsonl": JSON.stringify(oldThread) + "\n",
});

const troubles = ["contested", "broken", "missing", "changed", "drifted", "held", "idle", "unchecked", "unverified", "moved"];
/** @type {(path: string) => Note[]} */
const notesIn = (path) => JSON.parse(unpacked(path)).notes;
const notebook = shop.page("kb", "view", "--private");
const before = notesIn(notebook);

/** @param {NonNullable<Note["claims"]>[number]} claim */
const told = ({ kind, path, symbols, text, state }) => `${kind} ${path} ${symbols} ${text} ${state}`;

/**
 * Runs a remedy as a person would, and gives the notes afterwards.
 * @param {string[]} commands
 */
function afterRunning(commands) {
  const copy = repository("shop", shop.dir);
  let printed = "";
  for (const command of commands) {
    const path = command.includes('"globs"') || command.includes('"covers"') ? "cache" : "spare.py";
    const symbol = command.includes("NEW-PATH") ? "spare" : "called_otherwise";
    printed = copy.shell(command.replaceAll("NEW-PATH", path).replaceAll("NEW-SYMBOL", symbol).replace("NEW-ID", printed.match(/→ (\S+)/)?.[1] ?? ""));
    assert.doesNotMatch(printed, /unchanged; nothing added|invalid|nothing written/, command);
  }
  return notesIn(copy.page("kb", "view", "--private"));
}

test("the notebook under test has every trouble, and each has a command", () => {
  assert.deepEqual(troubles.filter((state) => !before.some(({ states }) => states.includes(state))), []);
  for (const { id, states, claims = [], contests = [], remedies = [] } of before) {
    for (const { field, sides } of contests) assert.ok(sides.every((side) => side.remedies), `${id} ${field}`);
    const wanting = claims.filter((claim) => troubles.includes(claim.state) && !claim.contested && !claim.remedies);
    assert.deepEqual(wanting.map(told), [], id);
    assert.ok(!troubles.includes(states[0]) || remedies.length + contests.length > 0 || claims.some((claim) => claim.remedies), id);
  }
});

test("a claim shows the label of the commands, and the diff of what it uses in another file", () =>
  visit(notebook, async (page) => {
    await go(page, { q: "parted.py", type: "file" });
    await shows(page, ".label", /; now tied in east.py or tied in west.py\?$/, "moved → left in east.py", /now altered in east.py$/);
    await go(page, { q: "capped" });
    await shows(page, ".label", "evidence changed: LIMIT in limits.py");
    await shows(page, ".diff pre :is(b, del, ins)", "§ limits.py", "-LIMIT = 1", "+LIMIT = 2");
  }));

test("each command that the page shows mends its trouble, and no other claim", (t) =>
  visit(notebook, async (page) => {
    for (const note of before) {
      await go(page, { note: note.id });
      const shown = await page.$$eval(".remedy", (all) => all.map((remedy) => [...remedy.querySelectorAll("pre")].map((line) => line.textContent)));
      /** @type {(commands: string[], check: (now: Note | undefined, all: Note[]) => void) => Promise<void>} */
      const run = async (commands, check) => {
        assert.deepEqual(shown.shift(), commands);
        assert.doesNotMatch(commands.join(), /\p{Cc}/u);
        if (inFirefox) return; // it shows the same commands, and they have been run
        await t.test(`${note.id}: ${commands.join("; ")}`, () => {
          const all = afterRunning(commands);
          check(all.find(({ id }) => id === note.id), all);
        });
      };

      for (const { field, sides } of note.contests ?? []) {
        for (const { text, remedies = [] } of sides) {
          await run(remedies[0].commands, (now) => {
            assert.deepEqual((now?.contests ?? []).map((left) => left.field), note.contests?.map((one) => one.field).filter((other) => other !== field));
            const settled = JSON.stringify([now?.title, now?.prose, now?.facts, now?.claims?.map(told)]);
            for (const word of text.match(/left|right/) ?? []) assert.match(settled, new RegExp(word));
          });
        }
      }
      for (const claim of note.claims ?? []) {
        for (const { commands } of claim.remedies ?? []) {
          await run(commands, (now, all) => {
            const left = now?.states[0] === "retracted" ? [] : (now?.claims ?? []);
            // A write also records the new place of a symbol that has only moved.
            const others = note.claims?.filter((other) => other !== claim && other.state !== "moved").map(told) ?? [];
            assert.deepEqual(others.filter((other) => !left.map(told).includes(other)), []);
            const inTrouble = left.filter((one) => troubles.includes(one.state) && (one.state !== "moved" || claim.state === "moved"));
            assert.deepEqual(inTrouble.map(told).filter((one) => !others.includes(one)), []);
            if (claim.state === "moved") assert.ok(all.some(({ claims }) => claims?.some((one) => one.text === claim.text && one.state === "fresh")));
          });
        }
      }
      for (const { commands } of note.remedies ?? []) {
        await run(commands, (now, all) => {
          assert.deepEqual((now?.states ?? []).filter((state) => troubles.includes(state)), []);
          const written = all.filter(({ id }) => !before.some((known) => known.id === id));
          assert.deepEqual(written.flatMap(({ states }) => states).filter((state) => troubles.includes(state)), []);
        });
      }
      assert.deepEqual(shown, []);
    }
  }));
