import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { generatedPages } from "../scripts/docs.js";
import { createProgram } from "../src/cli/program.js";
import { runScript } from "../src/warehouse/run-script.js";
import { cli } from "./support/cli.js";
import { scratch } from "./support/scratch.js";

const read = (path) => readFileSync(path, "utf8");
const PAGES = [
  "README.md",
  "SKILL.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map(([, text]) => text);
const commands = (page) =>
  blocks(page, "sh").flatMap((text) => text.split("\n").filter((line) => line.startsWith("metamend ")));

test("every link in the manual leads to a page and a heading, and the README lists every page", () => {
  const anchors = (page) =>
    [...read(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
      })
      .map(([link]) => `${page} ${link}`),
  );
  expect([broken, PAGES.slice(2).filter((page) => !read("README.md").includes(`(${page})`))]).toEqual([[], []]);
});

test("every command and flag that the manual shows exists, and the manual has every command", () => {
  const program = createProgram();
  const unknown = PAGES.flatMap((page) =>
    [...commands(page), ...[...read(page).matchAll(/`(metamend [a-z][^`]*)`/g)].map(([, line]) => line)].filter(
      (line) => {
        const words = line.replace(/ #.*/, "").split(/[\s[\]]+/);
        const top = program.commands.find((command) => command.name() === words[1]);
        const own = top?.commands.find((command) => command.name() === words[2]) ?? top?.commands[0] ?? top;
        const flags = [program, own].flatMap((command) => command?.options.map(({ long }) => long));
        return !top || words.some((word) => word.startsWith("--") && !flags.includes(word));
      },
    ),
  );
  expect([
    unknown,
    program.commands.map((command) => command.name()).filter((name) => !read("docs/commands.md").includes(`\`${name}`)),
  ]).toEqual([[], []]);
});

test("the tables of commands and settings are what `npm run docs` writes", () => {
  for (const [page, text] of generatedPages()) expect(read(page)).toBe(text);
});

test("--help explains every command, argument and flag", () => {
  const unexplained = (command) => [
    ...(command.description() ? [] : [command.name()]),
    ...[...command.registeredArguments, ...command.options]
      .filter(({ description, hidden }) => !description && !hidden)
      .map((part) => `${command.name()} ${part.name()}`),
    ...command.commands.flatMap(unexplained),
  ];
  expect(unexplained(createProgram())).toEqual([]);
});

/** Each needs a server, another project or an id from an earlier step, and is run by the tests of its own feature. */
const ELSEWHERE = /serve|worker|--datahub|--round-trip|path\/to|edit p-|state (move|restore)/;
const artifact = (kind, rest) =>
  JSON.stringify({
    metadata: {
      dbt_schema_version: `https://schemas.getdbt.com/dbt/${kind}/v6.json`,
      generated_at: "2025-01-01T00:00:00Z",
    },
    ...rest,
  });

test("the manual's commands run as they are written, on its own examples", { timeout: 300_000 }, async () => {
  const dir = scratch({
    "suite.yaml": `questions: [{ question: How many orders were cancelled?, sql: "SELECT COUNT(*) FROM orders WHERE status = 'X'" }]`,
    "checks.yaml": blocks("docs/incidents.md", "yaml")[0],
    "migration.sql": "ALTER TABLE orders DROP COLUMN discount;",
    "migrations/0042_drop_discount.sql": "ALTER TABLE orders DROP COLUMN discount;",
    "bot.jsonl": '{"question": "How many orders are there?", "sql": "SELECT COUNT(*) FROM orders", "feedback": "up"}',
    "traces.json": '[{"id": "t", "input": "What is the smallest amount?", "output": "SELECT MIN(amount) FROM orders"}]',
    "scores.json": '[{"id": "s", "traceId": "t", "name": "thumbs", "dataType": "BOOLEAN", "value": 1}]',
    "target/manifest.json": artifact("manifest", {
      nodes: { "model.p.orders": { resource_type: "model", name: "orders", description: "Sales." } },
    }),
    "target/run_results.json": artifact("run-results", { results: [] }),
    "saved.yaml":
      "tables: [{ name: orders, queries: [{ name: 'What is the largest amount?', sql: SELECT MAX(amount) FROM orders }] }]",
  });
  await runScript("duckdb", join(dir, "sales.duckdb"), read("warehouses/shop/build.sql"));
  // The shell reads each line. Only one that redirects needs a real process behind it.
  const sh = (body, line) =>
    new Promise((done) => {
      execFile(
        "sh",
        ["-c", `metamend() { ${body} "$@"; }\n${line}`],
        { cwd: dir, env: { PATH: process.env.PATH } },
        (error, out, err) => done({ code: error?.code ?? 0, out, err }),
      ).stdin.end();
    });
  const shell = async (line) =>
    /[|<>&;]/.test(line.replace(/ #.*/, ""))
      ? sh(`"${process.execPath}" "${resolve("dist/cli/main.js")}"`, line)
      : cli(dir).run(...(await sh("printf '%s\\n'", line)).out.trimEnd().split("\n"));
  // The package's test follows the tutorial, in a folder of its own.
  const rest = PAGES.filter((page) => page !== "docs/tutorial.md")
    .flatMap(commands)
    .filter((line) => !ELSEWHERE.test(line));
  const lines = [
    "metamend init --warehouse sales.duckdb",
    "metamend catalog import checks.yaml saved.yaml",
    "metamend run suite.yaml --report baseline.json",
    ...rest,
  ];
  expect(lines.length).toBeGreaterThan(25);
  for (const line of lines) {
    const { code, err } = await shell(line);
    // A failed question or a gate gives 1.
    expect(code, `${line}\n${err}`).toBeLessThanOrEqual(/^metamend (run|impact) /.test(line) ? 1 : 0);
  }
});
