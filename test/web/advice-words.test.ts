import { readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { expect, test } from "vitest";
import { parseAst } from "vitest/node";
import { withStep } from "../../src/core/errors.js";
import { noReply } from "../../src/io/net/no-reply.js";
import { forReviewer } from "../../src/web/render.js";
import { TERMINAL_WORDS } from "../support/advice.js";

const read = (file) => readFileSync(file, "utf8");

/** Every file that a page or a job can get to, with the query process that a warehouse starts. */
function served() {
  const files = new Set([
    "src/web/server.ts",
    "src/server/worker/start-worker.ts",
    "src/warehouse/process/process-main.ts",
  ]);
  // An import of types alone brings no sentence with it.
  for (const file of files)
    for (const [, path] of read(file)
      .replace(/^import type [^;]+;/gm, "")
      .matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g))
      files.add(`${normalize(join(dirname(file), path))}.ts`);
  return [...files];
}

const isNamed = (node, ...names) => names.includes(node?.name);

/** The children of a node, less those that only the terminal and the operator are told. */
function told(node) {
  if (node.type === "Property" && isNamed(node.key, "sentence", "operator", "command", "detail")) return [];
  if (node.type === "CallExpression" && isNamed(node.callee, "inSetup")) return node.arguments.slice(1);
  // A command's arguments are checked before any front end is chosen, and no page sends such ones.
  if (node.type === "NewExpression" && node.arguments[0]?.value === "usage") return [];
  return Object.values(node)
    .flat()
    .filter((child) => child?.type);
}

function sentencesIn(node) {
  const parts = node.quasis?.map(
    ({ value }, i) => value.cooked + (isNamed(node.expressions?.[i], "SETTINGS_FILE") ? "metamend.yaml" : ""),
  );
  const text = parts?.join("…") ?? node.value;
  return [...(typeof text === "string" && /\w \S| \w/.test(text) ? [text] : []), ...told(node).flatMap(sentencesIn)];
}

/** It names someone else as the one to act, or is about the user's own dbt or Python. */
const FOR_ANOTHER = /\boperator\b|whoever runs|^dbt ran|WAREHOUSE_URL/;

/** Only the operator meets these: as a command runs or the server starts, or in the project's own workspace. */
const OPERATORS_OWN = {
  "src/server/site.ts": /^On Postgres, every server|^This workspace's settings are in/,
  "src/store/location.ts": /^METAMEND_DATABASE_URL/,
  "src/accounts/vault.ts": /needs at least/,
  "src/app/project/settings.ts": /^There is no metamend/,
  "src/app/project/init.ts": /^\n# gemini/,
  "src/app/samples/samples.ts": /^Give the demo/,
  "src/app/agents/agent-address.ts": /^they go only to/,
  "src/catalog/datahub/read/locate.ts": /^change the datahub settings/,
  "src/impact/opinion/paritok-compressor.ts": /^needs a key/,
  "src/reports/terminal/comparison-report.ts": /--json has them all/,
};

test("no sentence that a page or a job can show names a flag, a setting, a variable or a command", () => {
  const found = served().flatMap((file) =>
    sentencesIn(parseAst(read(file), { lang: "ts" }))
      .filter((text) => TERMINAL_WORDS.test(text) && !FOR_ANOTHER.test(text) && !OPERATORS_OWN[file]?.test(text))
      .map((text) => `${file}: ${text}`),
  );
  expect(found, "Put such advice in the error's step: see inSetup in core/errors.ts").toEqual([]);
});

test("every sentence that names Settings sends a reviewer to the workspace's owner instead", () => {
  const advice = served()
    .flatMap((file) => sentencesIn(parseAst(read(file), { lang: "ts" })))
    .filter((text) => /\bSettings\b/.test(text));
  expect(advice.length).toBeGreaterThan(20);
  for (const text of advice)
    expect(forReviewer(text, "owl@example.com"), text).toMatch(/^(?!.*Settings).* Ask owl@example\.com, /s);
});

test("the search sees a sentence wherever it stands, and passes over the terminal's part of a step", () => {
  const code = `throw new InputError("x", \`Raise limits.drafts in \${SETTINGS_FILE}.\`, inSetup("Use --model none.", "Set GEMINI_API_KEY."));`;
  expect(sentencesIn(parseAst(code)).filter((text) => TERMINAL_WORDS.test(text))).toEqual([
    "Raise limits.drafts in metamend.yaml….",
    "Set GEMINI_API_KEY.",
  ]);
});

test("no route rewords an error by its text", () => {
  const rewording = served().filter(
    (file) => /\b(problem|errors\.\w+)\.replace\(/.test(read(file)) && file.includes("web"),
  );
  expect(rewording).toEqual([]);
});

test.each([
  ["terminal", 'It failed (ECONNREFUSED). Run "metamend doctor".'],
  ["operator", "It failed (ECONNREFUSED). Edit the file."],
  ["member", "It failed. Open Settings."],
])("a step is worded for the %s", (audience, said) => {
  const step = { command: "doctor", sentence: "Run {}.", operator: "Edit the file.", web: "Open Settings." };
  expect(withStep("It failed.", { ...step, detail: "ECONNREFUSED" }, audience)).toBe(said);
});

// A pure function: nothing connects.
test.each([
  ["ENOTFOUND", "no host has that name."],
  ["EAI_AGAIN", "no host has that name."],
  ["EHOSTUNREACH", "its host does not answer."],
  ["DEPTH_ZERO_SELF_SIGNED_CERT", "its certificate is not from an authority that is trusted here."],
  ["ERR_TLS_CERT_ALTNAME_INVALID", "its certificate is for another host."],
  ["ESOMETHINGNEW", "the connection failed."],
])("the system's %s is a detail behind plain words", (code, cause) => {
  const error = new TypeError("fetch failed", {
    cause: new AggregateError([Object.assign(new Error(code), { code })]),
  });
  expect(noReply(error, 1, { sentence: "" })).toEqual({ cause, step: { sentence: "", detail: code } });
});
