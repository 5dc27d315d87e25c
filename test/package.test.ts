import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch.js";

const run = promisify(execFile);

test("the tarball, with only its declared dependencies, runs the demo, the server and the tutorial from another folder", {
  timeout: 300_000,
}, async () => {
  const dir = scratch();
  const { stdout } = await run("npm", ["pack", "--ignore-scripts", "--offline", "--json", "--pack-destination", dir]);
  const [{ filename, files }] = JSON.parse(stdout);
  const tops = [...new Set(files.map(({ path }) => path.split("/")[0]))].sort();
  expect(tops).toEqual([
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "SKILL.md",
    "dist",
    "docs",
    "examples",
    "package.json",
    "questions",
    "views",
    "warehouses",
  ]);
  await run("tar", ["-xzf", filename], { cwd: dir });
  const home = join(dir, "package");
  const { dependencies, bin } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies)) {
    mkdirSync(dirname(join(dir, "node_modules", name)), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(dir, "node_modules", name));
  }

  // Much is loaded only when it is needed, so running it does not find every import.
  const imported = readdirSync(join(home, "dist"), { recursive: true })
    .filter((file) => file.endsWith(".js"))
    .flatMap((file) => [
      ...readFileSync(join(home, "dist", file), "utf8").matchAll(
        /(?:^import .*from |import\(|require\(|meta\.url\)\()"((?:@[\w-]+\/)?[\w:-][\w:.-]*)/gm,
      ),
    ])
    .map(([, name]) => name);
  expect([...new Set(imported.filter((name) => !isBuiltin(name)))].sort()).toEqual(Object.keys(dependencies).sort());
  expect(
    (await run(process.execPath, ["scripts/try-install.mjs", join(home, bin.metamend), "bikeshare"])).stdout,
  ).toContain("the server served");
  const tutorial = await run(process.execPath, ["scripts/try-tutorial.mjs", join(home, bin.metamend)]);
  expect(tutorial.stdout).toMatch(/printed the \d\d lines/);
});
