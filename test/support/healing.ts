import { healRun } from "../../src/app/healing/heal-run.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { openai } from "./fake-models.js";
import { observatory, runQuestions } from "./observatory.js";
import { serve } from "./server.js";

export const count = (where) => `SELECT COUNT(*) FROM exposures WHERE ${where}`;
export const CLEAR = { question: "How many exposures had a clear sky?", sql: count("sky = 'Clear'") };
export const SPAN = { question: "What is the total span in minutes?", sql: "SELECT SUM(span) / 60 FROM exposures" };
export const VALUES = "Possible values, exactly as stored: 'Clear', 'Cloudy', 'Hazy'.";

/** An agent's SQL for {@link CLEAR}: right only if its context spells the value. */
export const clearFrom = (context) => count(context.includes("'Clear'") ? "sky = 'Clear'" : "sky = 'clear'");

export async function textOf({ catalog }, name) {
  const [table, column = null] = name.split(".");
  return findTarget(await catalog.read(), { table, column }).description;
}

/**
 * Runs the questions and heals them. `agent` turns a request into SQL, or into a whole HTTP reply, and the baseline
 * answers without it. `drafts` are what a model says in turn, the last one again and again.
 */
export async function healed({ questions = [CLEAR], agent, drafts, settings, budget, ...setup } = {}) {
  const own =
    agent &&
    (await serve(async ({ body }, i) => {
      const reply = await agent(body, i);
      return typeof reply === "string" ? { body: { sql: reply } } : reply;
    }));
  const model =
    drafts &&
    (await serve((_, i) => {
      const text = drafts[Math.min(i, drafts.length - 1)];
      return text.status
        ? text
        : openai.reply({
            ...(text.names ? text : { text }),
            reasoning: "The probe shows it.",
            confidence: 0.85,
            table: "domes",
          });
    }));
  const workspace = await observatory({
    ...setup,
    env: model && openai.env(model.url),
    settings: { limits: { modelRetries: 0 }, ...settings },
  });
  await runQuestions(workspace, questions, { agent: own?.url });
  const options = { model: model && openai.spec };
  const healing = await healRun(workspace, { ...options, budget });
  return {
    ...healing,
    workspace,
    id: healing.proposals[0]?.id,
    heal: (more) => healRun(workspace, { ...options, ...more }),
    asked: () => own.requests.map(({ body }) => body.question),
    prompts: () => model.requests.map(({ body }) => body.messages[1].content),
  };
}
