import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export function makeFolder(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "metamend-test-")));
  writeFiles(dir, files);
  return dir;
}

export const removeFolder = (dir) => rmSync(dir, { recursive: true, force: true });

export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}
