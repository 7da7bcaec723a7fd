import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

const binary = process.env.COLDSTART || fileURLToPath(new URL("../../../../../../bin/coldstart", import.meta.url));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "coldstart-pages-")));
after(() => rmSync(scratch, { recursive: true, force: true }));

const env = {
  PATH: dirname(binary) + delimiter + process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test", GIT_AUTHOR_EMAIL: "test@example.com", GIT_COMMITTER_NAME: "test", GIT_COMMITTER_EMAIL: "test@example.com",
  GIT_CONFIG_PARAMETERS: "'init.defaultBranch=main' 'core.hooksPath=/dev/null' 'gc.auto=0' 'maintenance.auto=false'",
};

/** Text that must stay text wherever it is shown. */
export const markup = "</script><img src=x onerror=alert(1)>";

/**
 * Gives the packed part of a page's data, as text.
 * @param {string} path
 */
export function unpacked(path) {
  return String(gunzipSync(Buffer.from(readFileSync(path, "utf8").match(/application\/gzip">([^<]*)/)?.[1] ?? "", "base64")));
}

/**
 * Makes a real git repository, which is removed after the tests.
 * @param {string} name
 * @param {string} [original] the folder of one to copy
 */
export function repository(name, original) {
  const dir = join(mkdtempSync(join(scratch, "clone-")), name);
  if (original) cpSync(original, dir, { recursive: true });
  else mkdirSync(dir);
  /** @type {(program: string, args: string[], input?: string) => string} */
  const run = (program, args, input) => execFileSync(program, args, { cwd: dir, env, input, encoding: "utf8", stdio: "pipe" });
  const git = (/** @type {string[]} */ ...args) => run("git", args);
  const coldstart = (/** @type {string[]} */ ...args) => run(binary, args);
  let pages = 0;
  if (!original) git("init", "-q");
  return {
    dir,
    git,
    coldstart,
    /** @param {string[]} command */
    json: (...command) => JSON.parse(coldstart(...command, "--json")),
    /** @param {string} line as a person would paste it */
    shell: (line) => run("sh", ["-c", line]),
    /** Puts the notebook into the work tree, so that branches can differ in it. */
    share: () => coldstart("kb", "init", "--commit-notebook"),
    /** @param {Record<string, string>} files */
    commit(files = {}) {
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(dir, path)), { recursive: true });
        writeFileSync(join(dir, path), content);
      }
      git("add", "-A");
      git("commit", "-q", "-m", "Change the shop");
    },
    /** @param {object[]} specs */
    write: (...specs) => run(binary, ["kb", "write", "-", "--force"], JSON.stringify(specs)),
    /**
     * Writes a note in such doubt that it is held for review.
     * @param {object} spec
     */
    hold(spec) {
      assert.throws(() => this.write({ ...spec, confidence: "low" }), { status: 4 });
    },
    /**
     * Runs a command that writes a page, and gives the page's path.
     * @param {string[]} command
     * @returns {string}
     */
    page: (...command) => JSON.parse(coldstart(...command, "--json", "--out", `${dir}-${++pages}.html`)).path,
  };
}
