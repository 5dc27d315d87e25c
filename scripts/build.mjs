// Compiles src/ into a clean dist/. With --if-stale, only when a source has changed.
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = ["src", "tsconfig.json", ...readdirSync("src", { recursive: true }).map((file) => `src/${file}`)];
if (process.argv.includes("--if-stale") && sources.every((path) => changedAt(path) <= changedAt("dist/.built")))
  process.exit();

rmSync("dist", { recursive: true, force: true });
const { status } = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: ["ignore", 2, 2] });
if (status !== 0) process.exit(status ?? 1);
chmodSync("dist/cli/main.js", 0o755);
writeFileSync("dist/.built", "");
