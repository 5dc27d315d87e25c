import { expect, test } from "vitest";
import { extractSql } from "../../src/agent/extract-sql.js";
import { openai } from "../support/fake-models.js";
import { observatory, runQuestions } from "../support/observatory.js";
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
  ["SELECT 1; DELETE FROM t", "SELECT 1; DELETE FROM t"],
  ["I cannot answer that with these tables.", undefined],
])("%j gives %j", (reply, sql) => expect(extractSql(reply, "duckdb")).toBe(sql));

test("each of them passes, from a model's prose and from its JSON", async () => {
  const replies = [
    ...QUERIES.flatMap((sql) => [...WRAPPINGS.map((wrap) => wrap(sql)), { sql, confidence: 90 }]),
    '{"sql": "SELECT\n1", "confidence": "high"}',
    { sql: "```sql\nSELECT 1\n```" },
  ];
  const { url } = await serve((_, i) => openai.reply(replies[i]));
  const workspace = await observatory({ engine: "duckdb", env: openai.env(url) });
  const run = await runQuestions(
    workspace,
    replies.map(() => ({ question: "One?", rows: [[1]] })),
    { model: openai.spec },
  );
  expect(run.results.filter(({ verdict }) => verdict !== "pass")).toEqual([]);
  expect(run.usage.calls).toBe(replies.length);
});
