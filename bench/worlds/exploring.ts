// A scripted agent, and no model, answers each world's 48 questions over HTTP and always ends on a right answer. On its
// way it reports a query for each value, join and stored form of that answer which its context does not give, and first
// tries a model's recorded wrong guess where there is one. Each draft that saves steps is approved unread, and the
// suite is run again. A bare list of values is held against the warehouse. Other drafts are labelled by the model that
// wrote the rules. The counts leave out one step a question, a glance at whole rows that no catalog saves.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { healRun } from "../../src/app/healing/heal-run.js";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { showValue } from "../../src/core/values.js";
import { show } from "./all.js";
import { isOn, textsOf } from "./measures.js";
import { approveUnread, keyOf } from "./rounds.js";
import { withScriptedExplorer } from "./scripted-explorer.js";
import { withWorld, worldNames } from "./world.js";

const DEVELOPED_ON = ["freight", "saas", "hospital", "hotel"];
const CALLS = 10_000;

const share = (items, holds) => ({ count: items.filter(holds).length, of: items.length });
const behindPasses = ({ gaps }) => gaps.filter(({ questions, lookedUp }) => lookedUp && questions.length === 0);

/** The steps of the open or the held-out questions, less the first of each, which the script always takes. */
function lookups({ results }, holdout) {
  return results.reduce((sum, own) => sum + (own.holdout === holdout ? own.steps.length - 1 : 0), 0);
}

/** A bare list of values is held against the warehouse. Any other text needs a reader, and has a label. */
async function labelOf(world, warehouse, draft) {
  const texts = textsOf(draft);
  const [{ table, column, text }] = texts;
  const [, listed] = /^Possible values(?:, exactly as stored)?: (.*)\.$/.exec(text.trim()) ?? [];
  if (texts.length > 1 || !listed || / (means?|stand for) /.test(listed))
    return world.lines("recorded/exploring-labels.jsonl")?.find(({ key }) => key === keyOf(texts))?.label;
  const { rows } = await warehouse.query(`SELECT DISTINCT "${column}" FROM "${table}" WHERE "${column}" IS NOT NULL`);
  const said = listed.match(/'(?:[^']|'')*'|-?[\d.]+/g).map((own) => own.replace(/^'|'$/g, "").replaceAll("''", "'"));
  const stored = rows.map(([value]) => showValue(value));
  return said.length === stored.length && said.every((own) => stored.includes(own)) ? "true" : "false";
}

async function explore(world, folder) {
  const facts = world.facts.filter(({ kind }) => kind !== "holds");
  const isPlanted = (gap) => facts.some((fact) => isOn(fact, gap));
  const suite = world.suite(world.questions);
  const withAgent = (catalog, work) =>
    world.inProject(catalog, async (workspace) => {
      const warehouse = await workspace.warehouse();
      return withScriptedExplorer(world, (await warehouse.schema()).tables, (explorer) =>
        work({ workspace, warehouse, explorer, ask: () => runSuite(workspace, suite, { agent: explorer.url }) }),
      );
    });

  const round = await withAgent("found.yaml", async ({ workspace, warehouse, ask }) => {
    const before = await ask();
    const { proposals } = await healRun(workspace, { model: "none", budget: CALLS });
    const drafts = [];
    for (const draft of proposals.filter(({ ask: question }) => !question))
      drafts.push({ ...draft, label: await labelOf(world, warehouse, draft) });
    for (const draft of drafts) if (draft.trial.outcome === "effective") await approveUnread(workspace, draft, "none");
    return { before, drafts, asked: proposals.length - drafts.length, after: await ask() };
  });
  const documented = await withAgent("documented.yaml", ({ explorer, ask }) => {
    explorer.heedless = true;
    return ask();
  });

  const { before, after, drafts, asked } = round;
  if (folder) {
    const lines = drafts.map((draft) => {
      const texts = textsOf(draft);
      return `${JSON.stringify({ key: keyOf(texts), label: draft.label, trial: draft.trial.outcome, texts })}\n`;
    });
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${world.name}-drafts.jsonl`), lines.join(""));
    writeFileSync(join(folder, `${world.name}-documented.json`), JSON.stringify(behindPasses(documented), null, 1));
  }
  return {
    gaps: {
      "on a planted fact": share(behindPasses(before), isPlanted),
      "true drafts": share(drafts, ({ label }) => label === "true"),
      false: { count: drafts.filter(({ label }) => label === "false").length },
      unlabelled: { count: drafts.filter(({ label }) => !label).length },
      "save steps": share(drafts, ({ trial }) => trial.outcome === "effective"),
      "owner asked": { count: asked },
      "documented: planted": share(behindPasses(documented), isPlanted),
    },
    steps: {
      "open, left": { count: lookups(after, false), of: lookups(before, false) },
      "held out, left": { count: lookups(after, true), of: lookups(before, true) },
      "right before": share(before.results, ({ verdict }) => verdict === "pass"),
      "right after": share(after.results, ({ verdict }) => verdict === "pass"),
    },
  };
}

export async function run(data, { only, keep }) {
  const names = worldNames(data).filter((own) => only?.split(",").includes(own) ?? true);
  for (const [title, isKnown] of [
    ["The worlds that were in view", true],
    ["The other worlds", false],
  ]) {
    const [gaps, steps] = [{}, {}];
    for (const name of names.filter((own) => DEVELOPED_ON.includes(own) === isKnown))
      ({ gaps: gaps[name], steps: steps[name] } = await withWorld(name, (world) => explore(world, keep), data));
    if (Object.keys(gaps).length === 0) continue;
    show(`${title}: gaps behind the passes of a SCRIPTED exploring agent, with no model.`, gaps);
    show(`${title}: the scripted agent's lookups that are left after one round.`, steps);
  }
}
