import { openai } from "./fake-models.js";
import { observatory } from "./observatory.js";
import { serve } from "./server.js";

/** Questions whose answer is the number in them. */
export const numbered = (amount, fields = {}) =>
  Array.from({ length: amount }, (_, i) => ({ id: `n${i}`, question: `What is ${i}?`, sql: `SELECT ${i}`, ...fields }));

export const rightAnswer = (question) => `SELECT ${/\d+/.exec(question)?.[0] ?? 0}`;

/** A project whose agent is a fake model. `answer` gets the question and the call's number, and gives SQL or a whole reply. */
export async function paying({ answer = rightAnswer, settings, ...setup } = {}) {
  const questionIn = ({ body }) => body.messages[1].content.split("Question: ").at(-1);
  const model = await serve(async (request, i) => {
    const reply = await answer(questionIn(request), i);
    return typeof reply === "string" || reply === null
      ? openai.reply({ sql: reply, confidence: 0.9, assumptions: [] })
      : reply;
  });
  const env = openai.env(model.url, "");
  const workspace = await observatory({
    ...setup,
    env,
    settings: { model: openai.spec, limits: { modelWaitSeconds: 0.01 }, ...settings },
  });
  let seen = 0;
  /** The questions that the model was asked since the last look. */
  const asked = () => {
    const fresh = model.requests.slice(seen);
    seen = model.requests.length;
    return fresh.map(questionIn).sort();
  };
  return { workspace, dir: workspace.place.dir, env, model, asked };
}
