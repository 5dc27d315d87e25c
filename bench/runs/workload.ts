import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runScript } from "../../src/warehouse/run-script.js";
import { inProject } from "../cli.js";
import { BIN, expectThat, measure } from "./measure.js";

/** A question, its expected query, and an answer that is written another way. No two have the same text. */
const KINDS = [
  (n) => [
    `How many orders are over ${n} cents?`,
    `SELECT COUNT(*) FROM orders WHERE amount > ${n}`,
    `SELECT count(o.id) AS n FROM orders o WHERE o.amount > ${n}`,
  ],
  (n) => [
    `What is the amount by channel, for orders after number ${n}?`,
    `SELECT channel, SUM(amount) FROM orders WHERE id > ${n} GROUP BY channel`,
    `SELECT sum(amount) AS total, channel FROM orders WHERE id > ${n} GROUP BY 2`,
  ],
  (n) => [
    `Which are the ten customers after number ${n}?`,
    `SELECT id, name, country FROM customers WHERE id > ${n} ORDER BY id LIMIT 10`,
    `SELECT c.id, c.name, c.country FROM customers c WHERE c.id > ${n} ORDER BY 1 LIMIT 10`,
  ],
  (n) => [
    `How many products in each category weigh over ${n} grams?`,
    `SELECT c.name, COUNT(*) FROM products p JOIN categories c ON c.id = p.category_id WHERE weight > ${n} GROUP BY 1`,
    `SELECT c.name, count(p.id) FROM categories c, products p WHERE c.id = p.category_id AND weight > ${n} GROUP BY c.name`,
  ],
];

/** The same for the jaffle shop's `orders`, whose 99 rows make for quicker queries. Every one of them finds rows. */
export const JAFFLE_KINDS = [
  (n) => [
    `How many orders are over ${n / 10} dollars?`,
    `SELECT COUNT(*) FROM orders WHERE amount > ${n / 10}`,
    `SELECT count(o.order_id) AS n FROM orders o WHERE o.amount > ${n / 10}`,
  ],
  (n) => [
    `What is the amount by status, for orders over ${n / 10} dollars?`,
    `SELECT status, SUM(amount) FROM orders WHERE amount > ${n / 10} GROUP BY status`,
    `SELECT sum(amount) AS total, status FROM orders WHERE amount > ${n / 10} GROUP BY 2`,
  ],
  (n) => [
    `Which are the first ten orders over ${n / 10} dollars?`,
    `SELECT order_id, order_date, amount FROM orders WHERE amount > ${n / 10} ORDER BY order_id LIMIT 10`,
    `SELECT o.order_id, o.order_date, o.amount FROM orders o WHERE o.amount > ${n / 10} ORDER BY 1 LIMIT 10`,
  ],
  (n) => [
    `How much was paid by card for orders under ${n / 10} dollars?`,
    `SELECT SUM(credit_card_amount) FROM orders WHERE amount < ${n / 10}`,
    `SELECT sum(o.credit_card_amount) AS paid FROM orders o WHERE o.amount < ${n / 10}`,
  ],
];

/** Every `wrongEvery`th answer has another number in it. */
export function questions(amount, wrongEvery = 0, kinds = KINDS) {
  return Array.from({ length: amount }, (_, i) => {
    const [kind, n] = [kinds[i % kinds.length], 100 + Math.floor(i / kinds.length)];
    const [question, sql, answer] = kind(n);
    const wrong = wrongEvery > 0 && Math.floor(i / kinds.length) % wrongEvery === 0;
    return { id: `n${i}`, question, sql, answer: wrong ? kind(n + 1000)[2] : answer };
  });
}

/** Writes NAME.jsonl, NAME-answers.jsonl, and NAME.json with both for the other contenders. */
export function writeWorkload(dir, name, all) {
  const lines = (items) => items.map((item) => `${JSON.stringify(item)}\n`).join("");
  writeFileSync(join(dir, `${name}.jsonl`), lines(all.map(({ answer, ...question }) => question)));
  writeFileSync(join(dir, `${name}-answers.jsonl`), lines(all.map(({ id, answer }) => ({ id, sql: answer }))));
  writeFileSync(join(dir, `${name}.json`), JSON.stringify(all));
}

/** A project on the main sample's DuckDB file, with its catalog. */
export function inShop(work) {
  return inProject(async (metamend, dir) => {
    const source = (name) => new URL(`../../warehouses/shop/${name}`, import.meta.url);
    await runScript("duckdb", join(dir, "shop.duckdb"), readFileSync(source("build.sql"), "utf8"));
    await metamend("init", "--warehouse", "shop.duckdb");
    writeFileSync(join(dir, "catalog.yaml"), readFileSync(source("catalog.yaml")));
    await metamend("catalog", "import", "catalog.yaml");
    return work(metamend, dir);
  });
}

/** A project on dbt's jaffle shop, with what its manifest says. */
export function inJaffleShop(data, work) {
  return inProject(async (metamend, dir) => {
    const source = join(data, "dbt-jaffle-shop");
    // Its views name their database, and so the file keeps its name.
    copyFileSync(join(source, "jaffle_shop.duckdb"), join(dir, "jaffle_shop.duckdb"));
    await metamend("init", "--warehouse", "jaffle_shop.duckdb");
    await metamend("catalog", "import", source);
    return work(metamend, dir);
  });
}

/** Times the real command line, from its start to its printed JSON. */
export async function timedRun(cwd, args, passes, env) {
  const measured = await measure([process.execPath, BIN, "run", ...args, "--json"], { cwd, env });
  const run = JSON.parse(measured.output);
  expectThat(run.summary?.pass === passes && run.summary.error === 0, JSON.stringify(run.summary ?? run));
  return { ...measured, run };
}

/** A fake OpenAI-compatible model that knows every answer. It notes what it is asked, and how many calls overlap. */
export async function withFakeModel(all, milliseconds, work) {
  const answers = new Map(all.map(({ question, answer }) => [question, answer]));
  const seen = { asked: [], open: 0, mostOpen: 0 };
  const server = createServer(async (request, response) => {
    const due = sleep(milliseconds);
    seen.mostOpen = Math.max(seen.mostOpen, ++seen.open);
    let body = "";
    for await (const chunk of request) body += chunk;
    const question = JSON.parse(body).messages[1].content.split("Question: ").at(-1);
    seen.asked.push(question);
    await due;
    seen.open--;
    const content = JSON.stringify({ sql: answers.get(question), confidence: 0.9, assumptions: [] });
    const usage = { prompt_tokens: 700, completion_tokens: 40 };
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }], usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await work({ OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1` }, seen);
  } finally {
    server.close().closeAllConnections();
  }
}
