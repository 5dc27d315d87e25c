import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/folders.js";
import { count } from "../support/healing.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

/** It finds its reply by all that the user has said, joined with " / ". */
const COMMAND = `
import { appendFileSync, readFileSync } from "node:fs";
const request = JSON.parse(readFileSync(0, "utf8"));
appendFileSync("requests.jsonl", JSON.stringify(request) + "\\n");
const said = (request.history ?? []).map((turn) => turn.clarification ?? turn.question);
console.log(JSON.stringify(JSON.parse(readFileSync("replies.json", "utf8"))[[...said, request.question].join(" / ")]));
`;

export const saidIn = ({ history = [], question }) =>
  [...history.map((turn) => turn.clarification ?? turn.question), question].join(" / ");

export const ALL = { id: "all", question: "How many exposures are there?", sql: "SELECT COUNT(*) FROM exposures" };
export const BY_DOME = {
  id: "by-dome",
  follows: "all",
  question: "And by dome?",
  sql: "SELECT dome_id, COUNT(*) FROM exposures GROUP BY 1",
};
export const LONG = {
  id: "long",
  question: "How many long exposures are there?",
  clarification: "A span over 1000.",
  sql: count("span > 1000"),
};

/** A workspace with an HTTP agent. `reply` gives SQL, a reply's fields or, with a `status`, a whole HTTP reply. */
export async function overHttp(reply, { settings, ...setup } = {}) {
  const server = await serve(async ({ body }, i) => {
    const given = await reply(saidIn(body), body, i);
    return given?.status ? given : { body: typeof given === "string" ? { sql: given } : given };
  });
  const workspace = await observatory({ ...setup, settings: { limits: { modelRetries: 0 }, ...settings } });
  return {
    workspace,
    url: server.url,
    run: (questions, options) => runQuestions(workspace, questions, { agent: server.url, ...options }),
    /** Those since the last look. */
    requests: () => server.requests.splice(0).map(({ body }) => body),
  };
}

/** The same with a command, whose replies are by {@link saidIn}. */
export async function byCommand(replies) {
  const workspace = await observatory();
  const { dir } = workspace.place;
  writeFiles(dir, { "agent.mjs": COMMAND, "replies.json": JSON.stringify(replies) });
  return {
    workspace,
    run: (questions, options) => runQuestions(workspace, questions, { agent: "command:node agent.mjs", ...options }),
    requests: () => readFileSync(join(dir, "requests.jsonl"), "utf8").trim().split("\n").map(JSON.parse),
  };
}

export const outcomes = ({ results }) =>
  Object.fromEntries(
    results.map(({ id, verdict, diagnosis }) => [id, diagnosis?.cause ?? diagnosis?.fault ?? verdict]),
  );
