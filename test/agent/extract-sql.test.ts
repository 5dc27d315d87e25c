import { expect, test } from "vitest";
import { extractSql } from "../../src/agent/extract-sql.js";
import { ModelAgent } from "../../src/agent/model-agent.js";
import { guard } from "../../src/warehouse/guard.js";
import { bareModel, openai } from "../support/fake-models.js";
import { serve } from "../support/server.js";

const QUERIES = [
  "SELECT 1",
  "select 1\nfrom domes\n\nlimit 1",
  "WITH a AS (SELECT 1 AS n),\n\nb AS (SELECT n FROM a)\nSELECT n FROM b",
  "(SELECT 1) UNION (SELECT 1)",
  "-- the answer's here\nSELECT 1",
  "SELECT 1;",
  "SELECT length('a;b') - 2",
  "SELECT length(replace('drop off', 'off', 'in')) - 6",
];
const WRAPPINGS = [
  (sql) => sql,
  (sql) => `\`\`\`sql\n${sql}\n\`\`\``,
  (sql) => `With pleasure. Select the rows like this:\n\n\`\`\`\n${sql}\n\`\`\`\nIt doesn't write.`,
  (sql) => `Here's the query:\n${sql}\n\nThis query counts them, and it's fast.`,
];

test.each(QUERIES)("takes %j whole from any wrapping", (sql) => {
  expect(WRAPPINGS.map((wrap) => extractSql(wrap(sql), "duckdb"))).toEqual(WRAPPINGS.map(() => sql));
});

test.each([
  ["Use `SELECT 1` for this.", "SELECT 1"],
  ["```sql SELECT 1```", "SELECT 1"],
  ["The query is SELECT 1; Hope that helps!", "SELECT 1;"],
  ["```sql\nSELECT 1\n```\nSorry, I mean:\n```sql\nSELECT 2\n```\n```text\n2\n```", "SELECT 2"],
  ["Here:\n```sql\nSELECT 1\n```\nIf you want it by dome instead:\n```sql\nSELECT 2\n```", "SELECT 1"],
  ["If you mean all:\n```sql\nSELECT 1\n```\nOr by dome:\n```sql\nSELECT 2\n```", "SELECT 1"],
  ["SELECT 1; DELETE FROM t", "SELECT 1; DELETE FROM t"],
  ["I cannot answer that with these tables.", undefined],
])("%j gives %j", (reply, sql) => expect(extractSql(reply, "duckdb")).toBe(sql));

test("each is taken at the first call, from a model's prose and from its JSON, and passes the guard", async () => {
  const cases = [
    ...QUERIES.flatMap((sql) => [
      ...WRAPPINGS.map((wrap) => [wrap(sql), sql, null]),
      [{ sql, confidence: 90 }, sql, 0.9],
    ]),
    ['{"sql": "SELECT\n1", "confidence": "high"}', "SELECT\n1", null],
    [{ sql: "```sql\nSELECT 1\n```" }, "SELECT 1", null],
  ];
  const { url } = await serve((_, i) => openai.reply(cases[i][0]));
  const agent = new ModelAgent(await bareModel(openai.spec, openai.env(url)));
  for (const [, sql, confidence] of cases) {
    const answer = await agent.answer({ question: "One?", dialect: "duckdb", context: { text: "" } });
    expect(answer).toMatchObject({ sql, confidence, assumptions: [], usage: { calls: 1 } });
    expect(guard(sql, "duckdb")).toBeFalsy();
  }
});
