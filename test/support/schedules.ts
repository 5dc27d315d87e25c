import { join } from "node:path";
import Database from "better-sqlite3";
import { addSchedule } from "../../src/app/schedules/edit-schedules.js";
import { newQuestion } from "../../src/suites/question.js";
import { StoredSuites } from "../../src/suites/stored-suites.js";
import { observatory } from "./observatory.js";
import { serve } from "./server.js";

export const COUNT = { id: "count", question: "How many exposures are there?", sql: "SELECT COUNT(*) FROM exposures" };
export const DOMES = { id: "domes", question: "How many domes are there?", sql: "SELECT COUNT(*) FROM domes" };
export const OWNED = {
  tables: [
    { name: "exposures", owners: ["ana"], checks: [{ check: "range", column: "span", min: 100 }] },
    { name: "domes", owners: ["bo"] },
  ],
};
/** Its time never comes while a test runs. */
export const RARELY = "0 0 29 2 *";

/**
 * The observatory with a webhook, an agent and the schedule "nightly". The agent answers rightly, but for the questions
 * in `answers`, by id: with that SQL, with what that function gives, or with that HTTP status.
 */
export async function scheduled({ questions = [COUNT, DOMES], catalog = OWNED, plan, env, now } = {}) {
  const world = { answers: {}, hookStatus: 200, taken: [] };
  const hook = await serve(({ body }) => {
    if (world.hookStatus === 200) world.taken.push(body);
    return { status: world.hookStatus, body: {} };
  });
  const agent = await serve(async ({ body }) => {
    const { id, sql } = questions.find(({ question }) => question === body.question);
    const given = world.answers[id] ?? sql;
    const answer = typeof given === "function" ? await given(sql) : given;
    return typeof answer === "number" ? { status: answer, body: {} } : { body: { sql: answer } };
  });
  const settings = { incidents: { webhook: hook.url }, agent: { url: agent.url }, limits: { modelRetries: 0 } };
  const workspace = await observatory({ catalog, settings, env });
  const stored = questions.map((one) => newQuestion({ ...one, sql: [one.sql] }));
  const suite = await new StoredSuites(workspace.store).add("Core", stored);
  const whole = { name: "nightly", cron: RARELY, suite: "Core", checks: true, ...plan };
  const { id } = await addSchedule(workspace, whole, now);
  const change = (sql) => new Database(join(workspace.place.dir, "log.db")).exec(sql).close();
  return Object.assign(world, { workspace, hook, agent, suite, id, change });
}

/** A digest's items as lines, each led by its owner. */
export function told({ general, groups }) {
  const line = (owner, { kind, name, detail, count }) => `${owner} ${kind}: ${name ?? detail ?? count}`;
  return [
    ...general.map((item) => line("all", item)),
    ...groups.flatMap(({ owner, items }) => items.map((item) => line(owner ?? "nobody", item))),
  ];
}
