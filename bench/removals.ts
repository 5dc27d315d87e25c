// Both samples get the complete catalog in documented.yaml, and the questions that the baseline agent then passes are
// kept. For a pair of look-alikes, a gap on either counts.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "yaml";
import { baselineAgent } from "../src/agent/baseline/baseline-agent.js";
import { withWorkspace } from "../src/app/project/workspace.js";
import { findSample, prepareSample } from "../src/app/samples/samples.js";
import { loadSuite } from "../src/app/suites/load-suite.js";
import { assemble, factKey, schemaFacts } from "../src/catalog/facts.js";
import { gapName } from "../src/core/subject.js";
import { Privacy } from "../src/privacy/privacy.js";
import { Examiner } from "../src/runs/attempt/examiner.js";
import { threaded } from "../src/suites/conversations/threads.js";
import { newQuestion } from "../src/suites/question.js";
import { runScript } from "../src/warehouse/run-script.js";

const DOCUMENTED = parse(readFileSync(new URL("documented.yaml", import.meta.url), "utf8"));

/** The warehouse's schema with every fact but one. */
function catalogWithout(removed, schema, { facts, terms = [] }) {
  const place = ({ at }) => ({ table: at.split(".")[0], column: at.split(".")[1] ?? null });
  const written = facts
    .filter((fact) => fact !== removed)
    .flatMap((fact) => {
      if (fact.term) return { ...factKey("term", { name: fact.term }), value: fact.text };
      if (fact.link) return { ...factKey("term-link", { ...place(fact), name: fact.link }), value: fact.link };
      return fact.text ? { ...factKey("description", place(fact)), value: fact.text } : [];
    });
  const isRemoved = ({ kind, table, column, value }) =>
    (removed?.column && kind === "column" && `${table}.${column}` === removed.at) ||
    (removed?.key && kind === "foreign-key" && `${table}.${value}`.startsWith(`${removed.at} `));
  return assemble([
    ...schema.flatMap(schemaFacts).filter((fact) => !isRemoved(fact)),
    ...terms.map(({ name, definition }) => ({ ...factKey("term", { name }), value: definition })),
    ...written,
  ]);
}

function names(gap, { at, or, term }) {
  return term ? gap?.term?.toLowerCase() === term.toLowerCase() : gap && [at, or].includes(gapName(gap));
}

async function removeEach(name, documented, dir) {
  const place = { dir, env: {}, actor: "bench" };
  const sample = findSample(name);
  const { suite } = await prepareSample(place, sample);
  if (documented.later) await runScript(sample.engine, join(dir, `${name}.${sample.engine}`), documented.later);
  return withWorkspace(place, async (workspace) => {
    const warehouse = await workspace.warehouse();
    const { tables } = await warehouse.schema();
    const { context: budget, privacy } = workspace.settings;
    const examine = async (removed, questions) => {
      const catalog = catalogWithout(removed, tables, documented);
      const examiner = new Examiner({
        agent: baselineAgent,
        warehouse,
        catalog,
        budget,
        privacy: await Privacy.on(warehouse, catalog, privacy),
        limits: workspace.settings.limits,
      });
      const attempts = [];
      for (const item of questions)
        attempts.push({
          item,
          ...(await examiner.attempt({ ...item, holdout: false }, { evidence: async () => [] })).attempt,
        });
      return attempts;
    };
    const more = documented.questions.map(({ question, sql }) => newQuestion({ id: question, question, sql: [sql] }));
    const all = await examine(undefined, [...threaded((await loadSuite(workspace, suite)).questions), ...more]);
    const passing = all.filter(({ verdict }) => verdict === "pass").map(({ item }) => item);
    console.log(`${name}: ${passing.length} of ${all.length} questions pass with every fact.`);
    const rows = [];
    for (const fact of documented.facts) {
      const failed = (await examine(fact, passing)).filter(({ verdict }) => verdict === "fail");
      const right = failed.filter(({ diagnosis }) => names(diagnosis.gaps[0], fact));
      const rules = [...new Set(right.map(({ diagnosis }) => diagnosis.gaps[0].rule))].join(", ");
      rows.push({ removed: `${name}: ${fact.term ?? fact.at}`, failed: failed.length, named: right.length, rules });
      for (const { item, sql, diagnosis } of process.env.VERBOSE ? failed.filter((own) => !right.includes(own)) : [])
        console.log(`${fact.term ?? fact.at} | ${item.question} | ${sql?.replace(/\s+/g, " ")} | ${diagnosis.reason}`);
    }
    return rows;
  });
}

/** Takes one fact at a time out of a complete catalog, and sees whether the referee's first gap is that fact. */
export async function run() {
  const rows = [];
  for (const [name, documented] of Object.entries(DOCUMENTED)) {
    const dir = mkdtempSync(join(tmpdir(), "metamend-bench-"));
    rows.push(
      ...(await removeEach(name, documented, dir).finally(() => rmSync(dir, { recursive: true, force: true }))),
    );
  }
  console.table(rows);
  const breaking = rows.filter(({ failed }) => failed > 0);
  const sum = (field) => rows.reduce((total, row) => total + row[field], 0);
  console.log(`The baseline agent (no model). ${breaking.length} of ${rows.length} removals made a question fail.`);
  console.log(`Named for at least one of its failures: ${breaking.filter(({ named }) => named > 0).length}`);
  console.log(`Named for all of them: ${breaking.filter(({ named, failed }) => named === failed).length}`);
  console.log(`Failures whose first gap is the removed fact: ${sum("named")} of ${sum("failed")}`);
  console.log(`Rules: ${new Set(rows.flatMap(({ rules }) => rules.split(", ")).filter(Boolean)).size}`);
}
