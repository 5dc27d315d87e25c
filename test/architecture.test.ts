import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { expect, test } from "vitest";
import { defaultSettings } from "../src/app/project/settings.js";
import { BUILT_IN } from "../src/privacy/lists.js";
import { RULES } from "../src/referee/rules/index.js";

const read = (path) => readFileSync(path, "utf8");
const sources = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => ({ file, folder: file.split(sep)[0], text: read(join("src", file)) }));
const where = (pattern) => sources.filter(({ text }) => pattern.test(text));

test("a folder imports only from the rows above it in docs/architecture.md", () => {
  const rows = [...read("docs/architecture.md").matchAll(/^\| ((?:`[a-z.]+` )+)\|/gm)].map(([, cell]) =>
    cell.match(/[a-z.]+/g),
  );
  const rowOf = (folder) => rows.findIndex((row) => row.includes(folder));
  expect(rows.flat().sort()).toEqual(readdirSync("src").sort());
  const upward = sources.flatMap(({ file, folder, text }) =>
    [...text.matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
      .map(([, path]) => normalize(join(dirname(file), path)).split(sep)[0])
      .filter((other) => other !== folder && rowOf(other) >= rowOf(folder))
      .map((other) => `${file} imports ${other}`),
  );
  expect(upward).toEqual([]);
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

test("the manual gives each limit and each personal name as the code has it", () => {
  const { limits } = defaultSettings();
  const page = read("docs/settings.md").replace(/\s+/g, " ");
  for (const [name, value] of Object.entries(limits)) expect(page).toContain(`| \`limits.${name}\` | ${value} |`);
  for (const [name, words] of Object.entries(BUILT_IN))
    expect(read("docs/privacy.md").replace(/\s+/g, " ")).toContain(`\`privacy.${name}\`: ${words.join(", ")}`);
});
