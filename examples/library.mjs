// Runs a suite with an agent that is a plain function, drafts fixes, and asks before it writes each.
// Usage: node library.mjs PROJECT_FOLDER SUITE
import { createInterface } from "node:readline";
import { openWorkspace } from "metamend";

/**
 * Yours would call a model. This one counts the rows that have the question's last word, spelt as the context spells it.
 * @type {import("metamend").AgentFunction}
 */
function counter({ question, context }) {
  const [, table, column, word] = /^How many (\w+) have the (\w+) (\w+)/.exec(question) ?? [];
  if (!word) return { sql: null };
  const value = new RegExp(`'${word}'`, "i").exec(context)?.[0] ?? `'${word}'`;
  return { sql: `SELECT COUNT(*) FROM ${table} WHERE ${column} = ${value}`, confidence: 0.8 };
}

const [folder = ".", suite = "suite.yaml"] = process.argv.slice(2);
const workspace = await openWorkspace(folder, { agent: counter, env: process.env, actor: "me" });
const terminal = createInterface({ input: process.stdin });
const typed = terminal[Symbol.asyncIterator]();
try {
  const before = await workspace.run(suite);
  console.log(`${before.summary.pass} passed and ${before.summary.fail} failed.`);

  const { proposals } = await workspace.heal();
  for (const proposal of proposals.filter(({ trial }) => trial?.outcome === "effective")) {
    for (const { table, column, after } of proposal.changes) console.log(`${table}.${column}: ${after}`);
    console.log("Write this to the catalog? (y/n)");
    if ((await typed.next()).value === "y") console.log((await workspace.approve(proposal)).proof?.outcome);
  }

  const after = await workspace.run(suite, { changed: true });
  const { summary } = await workspace.compare(before.id, after.id);
  console.log(`${summary.fixed} fixed and ${summary.broken} broken.`);
} finally {
  terminal.close();
  await workspace.close();
}
