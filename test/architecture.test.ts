import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { expect, test } from "vitest";
import { defaultSettings } from "../src/app/project/settings.js";
import { BUILT_IN } from "../src/privacy/lists.js";
import { RULES } from "../src/referee/rules/index.js";
import { DIALECTS } from "../src/sql/dialects/index.js";

const read = (path) => readFileSync(path, "utf8");
const sources = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => ({ file, folder: file.split(sep)[0], text: read(join("src", file)) }));
const importsOf = ({ file, text }) =>
  [...text.matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)].map(
    ([, path]) => `${normalize(join(dirname(file), path))}.ts`,
  );
const where = (pattern) => sources.filter(({ text }) => pattern.test(text));

test("a folder imports only from the rows above it in docs/architecture.md", () => {
  const rows = [...read("docs/architecture.md").matchAll(/^\| ((?:`[a-z.]+` )+)\|/gm)].map(([, cell]) =>
    cell.match(/[a-z.]+/g),
  );
  const rowOf = (folder) => rows.findIndex((row) => row.includes(folder));
  expect(rows.flat().sort()).toEqual(readdirSync("src").sort());
  const upward = sources.flatMap((source) =>
    importsOf(source)
      .map((path) => path.split(sep)[0])
      .filter((other) => other !== source.folder && rowOf(other) >= rowOf(source.folder))
      .map((other) => `${source.file} imports ${other}`),
  );
  expect(upward).toEqual([]);
});

test("no files import each other in a circle", () => {
  const left = new Map(sources.map((source) => [source.file, importsOf(source)]));
  // A file that imports none of the rest, or that none of them imports, is in no circle.
  for (let size = 0; size !== left.size; ) {
    size = left.size;
    const imported = new Set([...left.values()].flat());
    for (const [file, imports] of left)
      if (!imported.has(file) || !imports.some((other) => left.has(other))) left.delete(file);
  }
  expect([...left.keys()]).toEqual([]);
});

test("only a folder that lists things of one kind has more than 15 files", () => {
  const folders = sources.map(({ file }) => dirname(file));
  const large = [...new Set(folders)].filter((name) => folders.filter((other) => other === name).length > 15);
  expect(large.sort()).toEqual([
    join("claims", "kinds"),
    join("cli", "commands"),
    join("referee", "rules"),
    join("store", "migrations"),
  ]);
});

test("only an engine's own files test its name, and only the wiring names a catalog's class", () => {
  const engines = Object.keys(DIALECTS).join("|");
  const outside = (pattern, home) => where(pattern).flatMap(({ file }) => (home.test(file) ? [] : file));
  expect(outside(new RegExp(`([!=]==|case) "(${engines})"`), new RegExp(`dialects|${engines}|run-script`))).toEqual([]);
  expect(outside(/\b(Embedded|DataHub)Catalog\b/, /-catalog\.ts$/)).toEqual([join("app", "project", "workspace.ts")]);
});

test("each file that docs/architecture.md names is there", () => {
  const named = read("docs/architecture.md").match(/(?<=`)[a-z]+\/[a-z/.-]+\.ts(?=`)/g);
  expect(named.filter((path) => !existsSync(path) && !existsSync(join("src", path)))).toEqual([]);
});

test("only the command line reads the environment, prints or exits", () => {
  expect(where(/process\.(env|exit|stdout|stderr|argv)|console\./).filter(({ folder }) => folder !== "cli")).toEqual(
    [],
  );
});

test("only proposals/ writes to a catalog", () => {
  expect(where(/atalog\.write\(/).map(({ file }) => file)).toEqual(
    ["applier.ts", "destination.ts", "round-trip.ts"].map((file) => join("proposals", file)),
  );
});

test("only sql/ reads a query's syntax tree", () => {
  expect(
    where(/\b(childrenOf|everyNode|isCall)\b[^;]*syntax\/tree|syntax\/(cursor|from|operands|operators)/).filter(
      ({ folder }) => folder !== "sql",
    ),
  ).toEqual([]);
});

test("the source names no sample", () => {
  expect(where(new RegExp(`\\b(${readdirSync("warehouses").join("|")})\\b`)).map(({ file }) => file)).toEqual([]);
});

test.each(RULES.map(({ id }) => id))("the rule %s has a source file, a test and a section in the manual", (id) => {
  expect([existsSync(`src/referee/rules/${id}.ts`), existsSync(`test/referee/${id}.test.ts`)]).toEqual([true, true]);
  expect(read("docs/referee.md")).toContain(`### ${id}\n`);
});

test("the manual gives each limit as the code has it", () => {
  const { limits } = defaultSettings();
  const page = read("docs/settings.md");
  for (const [name, value] of Object.entries(limits)) expect(page).toContain(`\n\`limits.${name}\` | ${value} |`);
});

test("the manual gives each personal tag, true examples of the longer lists, and the file that has them all", () => {
  const page = read("docs/privacy.md");
  expect(page).toContain(`\`privacy.tags\`: ${BUILT_IN.tags.join(", ")}.`);
  for (const name of ["columns", "people"] as const) {
    const [, examples = ""] = new RegExp(`\`privacy.${name}\`, such as ([^.]+)`).exec(page) ?? [];
    expect(BUILT_IN[name]).toEqual(expect.arrayContaining(examples.replaceAll("`", "").split(/, | or /)));
  }
  const [, file = ""] = /The full lists are in `(.+?)`/.exec(page) ?? [];
  expect(read(file).split(/\W+/)).toEqual(expect.arrayContaining(Object.values(BUILT_IN).flat()));
});
