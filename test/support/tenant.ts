import { openai } from "./fake-models.js";
import { serve } from "./server.js";
import { digestIn, idIn } from "./web-user.js";

/** Lets users reach the test's own servers. */
export const LOOPBACK_ALLOWED = { server: { hosts: ["127.0.0.1"] } };

/**
 * An account with its own warehouse, model, key and suite. `mark` is in its cells, its catalog, its questions and its
 * model's replies. It goes as far as one rejected, one applied and one pending proposal.
 */
export async function tenant({ signUp, member = signUp }, name, mark) {
  const user = await member(`${name}@example.com`);
  const key = `key-of-${name}-0123456789`;
  let drafts = 0;
  const model = await serve(
    ({
      body: {
        messages: [system, { content }],
      },
    }) => {
      if (system.content.includes("data checks")) return openai.reply({ option: "quarantine", explanation: "" });
      if (system.content.includes("steward"))
        return openai.reply({
          text: `Either 'Red' or 'Green', ${"very ".repeat(drafts++)}"${mark}".`,
          reasoning: mark,
          confidence: 0.9,
        });
      const column = /Question: .*(colour|shade)/.exec(content)?.[1] ?? "colour";
      const value = new RegExp(`- ${column} .*'Red'`).test(content) ? "Red" : "red";
      return openai.reply({
        sql: `SELECT note AS "${mark}" FROM ${name} WHERE ${column} = '${value}'`,
        confidence: 0.9,
        assumptions: [mark],
      });
    },
  );
  const csv = `colour,shade,note\nRed,Red,${mark}\nGreen,Green,plain\n`;
  const suite = ["colour", "shade"].map((column) => ({
    id: column,
    question: `Which notes have a red ${column}? ${mark}`,
    sql: `SELECT note FROM ${name} WHERE ${column} = 'Red'`,
    tags: [mark],
  }));
  const catalog = {
    tables: [
      {
        name,
        description: mark,
        tags: [mark],
        owners: [mark],
        columns: [{ name: "note", description: mark }],
        checks: [{ name: mark, check: "accepted_values", column: "note", values: ["plain"] }],
      },
    ],
    terms: [{ name: mark, definition: mark }],
  };

  await user.submit("/settings/upload", { files: new File([csv], `${name}.csv`) });
  await user.submit("/settings/model", { provider: "openai", name: "fake-1", baseUrl: `${model.url}/v1`, key });
  await user.submit("/catalog/import", { files: new File([JSON.stringify(catalog)], "catalog.json") });
  const ids = {
    suite: idIn(
      await user.submit("/suites", { name: mark, file: new File([JSON.stringify(suite)], "suite.json") }),
      "s",
    ),
  };
  const started = await user.post(`/suites/${ids.suite}/run`);
  ids.job = started.location.split("/").at(-1);
  ids.run = (await user.follow(started)).path.split("/").at(-1);
  const open = async (path) => user.get(`/review/${idIn(await user.submit(path), "p")}`);
  const rejected = await open(`/runs/${ids.run}/heal`);
  await user.submit(`${rejected.path}/reject`, { digest: digestIn(rejected), reason: mark });
  const redraft = await user.submit(`${rejected.path}/redraft`);
  const receipt = await user.submit(`${redraft.path}/approve`, { digest: digestIn(redraft) });
  const pending = await user.get(`/review/${idIn(await user.get("/review"), "p")}`);
  ids.proposal = pending.path.split("/").at(-1);
  ids.entry = idIn(await user.get("/memory"), "m");
  ids.ask = (await user.submit("/ask", { question: `Which has a red colour? ${mark}` })).path.split("/").at(-1);
  ids.impact = (
    await user.submit("/impact", { sql: `ALTER TABLE ${name} RENAME note TO "${mark}"; FROB ${mark}` })
  ).path
    .split("/")
    .at(-1);
  ids.incident = idIn(await user.submit("/incidents"), "n");
  ids.table = name;
  ids.check = new URL((await user.submit("/catalog/check")).path, user.url).searchParams.get("job");
  const plan = { name: mark, cron: "0 0 29 2 *", when: "cron", checks: "on" };
  ids.schedule = idIn(await user.submit("/schedules", plan), "sc");
  await user.submit(`/schedules/${ids.schedule}/run`);
  return { user, key, model, ids, receipt, pending, rejected };
}

/** The route's path with this tenant's ids in it, and every query that a route reads. */
export function pathFor({ path }, { ids }, table) {
  const id = {
    review: ids.proposal,
    memory: ids.entry,
    jobs: ids.job,
    impact: ids.impact,
    incidents: ids.incident,
    schedules: ids.schedule,
  }[path.split("/")[1]];
  const filled = path
    .replace(":id", id)
    .replace(":suite", ids.suite)
    .replace(":run", path.startsWith("/ask") ? ids.ask : ids.run)
    .replace(":token", "x".repeat(43));
  return `${filled}?${new URLSearchParams({ id: "colour", with: ids.run, name: table })}`;
}

/** A new link by which a reviewer joins the user's workspace. */
export async function invitationOf(user) {
  return /value="http[^"]*(\/invitations\/[^"]+)"/.exec((await user.submit("/settings/invite")).html)[1];
}
