import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { healRun } from "../../src/app/healing/heal-run.js";
import { approve } from "../../src/app/review/decide.js";
import { edit, redraft } from "../../src/app/review/revise.js";
import { writeRequests } from "../../src/app/runs/requests.js";
import { fingerprint } from "../../src/core/fingerprint.js";
import { openai } from "../../test/support/fake-models.js";
import { textsOf } from "./measures.js";

export const keyOf = (value) => fingerprint(value).slice(0, 12);

/** Replays a model's recorded replies to the patcher's prompts, and collects the prompts that have none. */
async function withReplay(replies, work) {
  const unanswered = [];
  const server = createServer(async (request, response) => {
    const [system, prompt] = JSON.parse(await text(request)).messages.map(({ content }) => content);
    const reply = replies.find(({ key }) => key === keyOf(prompt))?.reply;
    if (!reply && !prompt.includes("it is empty")) unanswered.push({ key: keyOf(prompt), system, prompt });
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(openai.reply(reply ?? { names: [], text: "", confidence: 0, reasoning: "" }).body));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    return { ...(await work(openai.env(`http://127.0.0.1:${server.address().port}`))), unanswered };
  } finally {
    server.close();
  }
}

/** Two drafts may add to one text. The second is then drafted again, on the text as it has become. */
export async function approveUnread(workspace, { id }, model) {
  try {
    await approve(workspace, id);
  } catch (error) {
    if ((await workspace.proposals.get(id)).status !== "stale") throw error;
    const again = await redraft(workspace, id, { model }).catch(() => undefined);
    if (again && !again.proposal.ask) await approve(workspace, again.proposal.id);
  }
}

export async function requestsFor(world, workspace, questions) {
  const suite = world.suite(questions);
  await writeRequests(workspace, suite, `${suite}.requests.jsonl`);
  return readFileSync(`${suite}.requests.jsonl`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * One round in which every draft is approved unread. `stage` is `no-model`, `model`, or `owner`, which is the round
 * with the model and then the owner's recorded answers. Gives what was drafted, and the held-out questions' requests.
 */
export function playRound(world, stage) {
  const model = stage === "no-model" ? "none" : openai.spec;
  const [open, heldOut] = [false, true].map((wanted) =>
    world.questions.filter(({ holdout = false }) => holdout === wanted),
  );
  return withReplay(world.lines("recorded/patcher.jsonl") ?? [], (env) =>
    world.inProject(
      "found.yaml",
      async (workspace) => {
        await world.run(workspace, open, world.lines("answers-found.jsonl"));
        const { proposals, undrafted } = await healRun(workspace, { model });
        const [drafts, questions] = [false, true].map((asks) => proposals.filter(({ ask }) => (ask !== null) === asks));
        for (const draft of drafts) await approveUnread(workspace, draft, model);
        const refused = [];
        for (const { id, ask } of stage === "owner" ? questions : []) {
          const answer = world.lines("recorded/owner.jsonl")?.find(({ question }) => question === ask.question)?.answer;
          const edited =
            answer && (await edit(workspace, id, { text: answer }).catch(({ message }) => void refused.push(message)));
          if (edited) await approve(workspace, edited.proposal.id);
        }
        const requests = await requestsFor(world, workspace, heldOut);
        const answers = world.lines(`recorded/held-out-${stage}.jsonl`);
        const run = answers && (await world.run(workspace, heldOut, answers));
        const isSame = requests.every(
          ({ id, context }) => answers?.find((own) => own.id === id)?.saw === keyOf(context),
        );
        return {
          drafts: drafts.map((draft) => textsOf(draft)).filter((texts) => texts.length > 0),
          questions,
          undrafted,
          refused,
          requests,
          run,
          isSame,
        };
      },
      env,
    ),
  );
}
