// Follows docs/tutorial.md with an installed Metamend, in an empty folder, and checks each output that the page shows.
// Usage: node scripts/try-tutorial.mjs PATH_OF_METAMEND
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** What the page tells its reader to type in the review. */
const TYPED = "a\ns\n";

const page = readFileSync(new URL("../docs/tutorial.md", import.meta.url), "utf8");
const cwd = mkdtempSync(join(tmpdir(), "metamend-tutorial-"));
const env = { PATH: process.env.PATH, METAMEND: resolve(process.argv[2]) };
const plain = (text) => text.replace(/\b(p|run)-[0-9a-f]{10}\b/g, "ID").replace(/\s+/g, " ");

let [printed, checked] = ["", 0];
for (const [, language, text] of page.matchAll(/```(sh|text)\n([\s\S]*?)```/g)) {
  if (language === "sh") {
    const script = `set -e\nmetamend() { "$METAMEND" "$@"; }\n${text}`;
    const { status, stdout, stderr } = spawnSync("sh", ["-c", script], { cwd, env, input: TYPED, encoding: "utf8" });
    printed = stdout + stderr;
    assert.equal(status, /^ {2}fail /m.test(stdout) ? 1 : 0, `${text}\n${printed}`);
    continue;
  }
  for (const line of text.split("\n").filter(Boolean)) {
    assert(plain(printed).includes(plain(line).trim()), `The tutorial shows\n${line}\nbut the output was\n${printed}`);
    checked++;
  }
}
rmSync(cwd, { recursive: true });
console.log(`Node ${process.version}: the tutorial ran, and printed the ${checked} lines that it shows.`);
