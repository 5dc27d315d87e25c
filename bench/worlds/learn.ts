// Each world's log has the SQL of its 24 open questions and 6 of a strong model's wrong answers, and learning is held
// to 40 proposals. The rules were written without sight of airline, grocer, lender, staffing, telecom and transit.
// Every join, default filter, current row, unit, marker, spelling and time among the facts counts. The count is
// generous, since a bare list of a column's values can satisfy a filter or a spelling. --keep DIR writes the drafts and
// the held-out contexts. A model's labels and answers go in recorded/, as learn-labels.jsonl and held-out-learn.jsonl.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { approve } from "../../src/app/review/decide.js";
import { learn } from "../../src/app/upkeep/learn.js";
import { LABELS, show } from "./all.js";
import { isOn, mentionsAll, textsOf } from "./measures.js";
import { keyOf, requestsFor } from "./rounds.js";
import { withWorld, worldNames } from "./world.js";

const MOST_PROPOSALS = 40;
/** Every fact of these kinds counts, whether or not its question's SQL gives it away. */
const SHOWN_BY_SQL = ["join", "default-filter", "current-row", "unit", "sentinel", "spelling", "time"];

/** The open questions' SQL, and so many of a strong model's wrong answers to them that those are a fifth of the log. */
async function historyOf(world, open) {
  const answers = world.lines("answers-found.jsonl");
  const { results } = await world.inProject("found.yaml", (workspace) => world.run(workspace, open, answers));
  const byChance = (a, b) => keyOf([world.name, a]).localeCompare(keyOf([world.name, b]));
  const wrong = results.flatMap(({ verdict, sql }) => (verdict === "fail" && sql ? sql : [])).sort(byChance);
  const statements = [...open.map(({ sql }) => sql), ...wrong.slice(0, open.length / 4)].sort(byChance);
  return { name: "history.sql", content: statements.join("\n;\n") };
}

/** Learns once in a project that has seen no question, and approves every draft unread. */
async function learnAndApprove(world) {
  const [open, heldOut] = [false, true].map((wanted) =>
    world.questions.filter(({ holdout = false }) => holdout === wanted),
  );
  const log = await historyOf(world, open);
  return world.inProject("found.yaml", async (workspace) => {
    const { proposals } = await learn(workspace, { logs: [log], limit: MOST_PROPOSALS });
    const drafts = proposals.filter(({ ask }) => !ask);
    for (const { id } of drafts) await approve(workspace, id);
    const requests = await requestsFor(world, workspace, heldOut);
    const answers = world.lines("recorded/held-out-learn.jsonl");
    return {
      proposals,
      drafts: drafts.map(textsOf),
      requests,
      answers,
      run: answers && (await world.run(workspace, heldOut, answers)),
    };
  });
}

/** What a fresh model needs, to label the drafts and to answer the held-out questions. */
function keep(folder, world, { proposals, drafts, requests }) {
  mkdirSync(join(folder, world.name), { recursive: true });
  const files = {
    requests: requests.map((request) => ({ ...request, saw: keyOf(request.context) })),
    drafts: drafts.map((adds) => ({ key: keyOf(adds), adds })),
    proposals: proposals.map(({ gap, wording, ask, evidence }) => ({
      gap,
      text: wording?.text,
      question: ask?.question,
      evidence,
    })),
  };
  for (const [name, lines] of Object.entries(files))
    writeFileSync(
      join(folder, world.name, `learn-${name}.jsonl`),
      lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
    );
}

export async function run(data, { only, keep: folder }) {
  const [rows, missed, outdated] = [{}, [], []];
  for (const name of worldNames(data).filter((own) => only?.split(",").includes(own) ?? true))
    await withWorld(
      name,
      async (world) => {
        const round = await learnAndApprove(world);
        if (folder) keep(folder, world, round);
        const { proposals, drafts, requests, answers, run: heldOut } = round;
        const facts = world.facts.filter(({ kind }) => SHOWN_BY_SQL.includes(kind));
        const said = (fact) =>
          drafts
            .flat()
            .flatMap((own) => (isOn(fact, own) ? own.text : []))
            .join(" ");
        const lacking = facts.filter((fact) => !mentionsAll(said(fact), fact));
        const recorded = world.lines("recorded/learn-labels.jsonl") ?? [];
        const labels = drafts.map((adds) => recorded.find(({ key }) => key === keyOf(adds))?.label ?? "unlabelled");
        rows[name] = {
          stated: { count: facts.length - lacking.length, of: facts.length },
          proposals: { count: proposals.length },
          questions: { count: proposals.length - drafts.length },
          ...Object.fromEntries(
            LABELS.map((label) => [label, { count: labels.filter((own) => own === label).length, of: labels.length }]),
          ),
          "held out": { count: heldOut?.summary.pass ?? 0, of: heldOut?.results.length ?? 0 },
        };
        if (lacking.length > 0) missed.push(`${name}: ${lacking.map(({ id, kind }) => `${id} (${kind})`).join(", ")}`);
        if (answers && requests.some(({ id, context }) => answers.find((own) => own.id === id)?.saw !== keyOf(context)))
          outdated.push(name);
      },
      data,
    );
  show(
    "Learned with no model from the open questions' SQL, a fifth of the log being wrong. Labels and held-out answers are a strong model's recorded ones.",
    rows,
  );
  console.log(["Not stated:", ...missed].join("\n  "));
  if (outdated.length > 0)
    console.log(`These answers were given to other contexts than today's: ${outdated.join(", ")}.`);
}
