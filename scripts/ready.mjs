// Installs and builds when needed, so that `npm start` and `npm test` work on a fresh clone.
// Everything goes to standard error: standard output belongs to the command that follows.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2], env: { JOBS: "max", ...process.env } });
  if (status !== 0) process.exit(status ?? 1);
}

// npm writes the lock and its own record within moments of each other, in either order.
if (changedAt("node_modules/.package-lock.json") + 5000 < changedAt("package-lock.json")) {
  console.error("Installing dependencies. This can take a minute or two.");
  run("npm ci --include=dev --no-audit --loglevel=error");
}

run("node scripts/build.mjs --if-stale");
