// Uses an installed Metamend as a new user would: the demo, and then a page, from a folder far from the package.
// Usage: node scripts/try-install.mjs PATH_OF_METAMEND [SAMPLE]
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [bin, sample] = process.argv.slice(2);
const cwd = mkdtempSync(join(tmpdir(), "metamend-try-"));
const options = {
  cwd,
  env: { PATH: process.env.PATH, METAMEND_LOG_LEVEL: "error" },
  stdio: ["ignore", "pipe", "inherit"],
};
const demo = ["demo", "--approve-all", "--json", ...(sample ? ["--sample", sample] : [])];
const { before, after } = JSON.parse(execFileSync(bin, demo, { ...options, stdio: "pipe", maxBuffer: 2 ** 26 }));
assert(after.pass > before.pass);

const server = spawn(bin, ["-C", "metamend-demo", "serve", "--port", "0", "--json"], options);
const exited = once(server, "exit");
try {
  const { url, link } = JSON.parse((await Promise.race([once(server.stdout, "data"), exited]))[0]);
  for (const page of [link, `${url}/assets/base.css`, `${url}/api/v1/openapi.json`, `${url}/healthz`])
    assert.equal((await fetch(page)).status, 200, page);
} finally {
  server.kill();
}
assert.equal((await exited)[0], 0);
rmSync(cwd, { recursive: true });
console.log(`Node ${process.version}: the demo went from ${before.pass} to ${after.pass}, and the server served.`);
