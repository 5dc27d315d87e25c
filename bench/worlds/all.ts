// The rules were written with twelve worlds in view. transit and staffing were written afterwards, without sight of the
// rules, and nothing was mended for them. Labels are a model's, given against each world's facts and without sight of
// the code. A needed fact is stated if all its values and names are in the drafts. One that the agent guessed rightly
// is never drafted and counts against that, as does a filter that only one question shows, which is asked of the owner.
// The model that answers held-out questions sees one version of a world's catalog, with all its questions in one file.
// --only NAME,NAME picks worlds. --keep DIR writes the contexts, prompts, drafts and questions, to be answered or
// labelled afresh into each world's recorded/.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { measure } from "./measures.js";
import { keyOf, playRound } from "./rounds.js";
import { withWorld, worldNames } from "./world.js";

const STAGES = ["no-model", "model", "owner"];
export const LABELS = ["good", "thin", "false", "unlabelled"];

/** One row for each world, and their sum. A cell is a count, or a count of a whole. */
export function show(title, rows) {
  const cell = ({ count, of }) =>
    of === undefined ? count : of === 0 ? "" : `${count} of ${of} (${Math.round((100 * count) / of)}%)`;
  const sum = {};
  for (const [name, { count, of }] of Object.values(rows).flatMap(Object.entries))
    sum[name] = { count: (sum[name]?.count ?? 0) + count, of: of === undefined ? of : (sum[name]?.of ?? 0) + of };
  const cells = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, cell(value)]));
  console.log(title);
  console.table(Object.fromEntries(Object.entries({ ...rows, all: sum }).map(([name, row]) => [name, cells(row)])));
}

/** What a strong model needs to answer, word or label afresh. */
function keep(folder, world, stage, { requests, unanswered, drafts, questions }) {
  mkdirSync(join(folder, world.name), { recursive: true });
  const files = {
    requests: requests.map((request) => ({ ...request, saw: keyOf(request.context) })),
    prompts: unanswered,
    drafts: drafts.map((adds) => ({ key: keyOf(adds), adds })),
    questions: questions.map(({ ask, evidence }) => ({ ...ask, evidence })),
  };
  for (const [name, lines] of Object.entries(files))
    writeFileSync(
      join(folder, world.name, `${stage}-${name}.jsonl`),
      lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
    );
}

export async function run(data, { only, keep: folder }) {
  const [counted, labelled, heldOut, outdated] = [{}, {}, {}, []];
  for (const name of worldNames(data).filter((own) => only?.split(",").includes(own) ?? true))
    await withWorld(
      name,
      async (world) => {
        counted[name] = (await measure(world)).measures;
        heldOut[name] = {};
        for (const stage of folder || world.lines("recorded/patcher.jsonl") ? STAGES : STAGES.slice(0, 1)) {
          const round = await playRound(world, stage);
          if (folder) keep(folder, world, stage, round);
          heldOut[name][stage] = { count: round.run?.summary.pass ?? 0, of: round.run?.results.length ?? 0 };
          if (round.run && !round.isSame) outdated.push(`${name} (${stage})`);
          if (stage === "owner") heldOut[name]["questions asked"] = { count: round.questions.length };
          if (stage !== "no-model") continue;
          const labels = round.drafts.map(
            (adds) =>
              world.lines("recorded/labels.jsonl")?.find(({ key }) => key === keyOf(adds))?.label ?? "unlabelled",
          );
          labelled[name] = Object.fromEntries(
            LABELS.map((label) => [label, { count: labels.filter((own) => own === label).length, of: labels.length }]),
          );
        }
      },
      data,
    );
  show("One round on a strong model's recorded answers, with no model.", counted);
  show("Its drafts, model-labelled against the facts.", labelled);
  show("Held-out questions that a strong model's recorded answers pass, after one round.", heldOut);
  if (outdated.length > 0)
    console.log(`These answers were given to other contexts than today's: ${outdated.join(", ")}.`);
}
