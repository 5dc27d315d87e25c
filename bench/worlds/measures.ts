import { healRun } from "../../src/app/healing/heal-run.js";
import { additionOf } from "../../src/catalog/facts.js";
import { targetName } from "../../src/core/names.js";
import { gapKey } from "../../src/core/subject.js";

const tally = (items, holds) => ({
  count: items.filter(holds).length,
  of: items.length,
  misses: items.filter((item) => !holds(item)),
});
const sameTerm = (a, b) => a !== undefined && a.toLowerCase().replace(/s$/, "") === b?.toLowerCase().replace(/s$/, "");
const causes = ({ diagnosis }) => diagnosis.gaps.filter(({ finding }) => finding.kind !== "owner");

/** A term counts for the table that it is linked to, too. */
export const isOn = (fact, { table, column, term }) =>
  fact.targets.includes(targetName({ table, column })) || sameTerm(fact.term, term);

export function mentionsAll(text, { mentions }) {
  const has = (token) => {
    const escaped = String(token).replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    // A code must stand by itself and in its own case. A word may be the start of a longer one.
    return new RegExp(
      `(?<![A-Za-z0-9])${escaped}${/[a-z]{3}/i.test(token) ? "" : "(?![A-Za-z0-9])"}`,
      String(token).length > 3 ? "i" : "",
    ).test(text);
  };
  return mentions.every((token) => [token].flat().some(has));
}

/** What a proposal adds, change by change, with where it goes. */
export function textsOf({ changes, gap }) {
  return changes
    .filter(({ kind }) => kind === "description" || kind === "term")
    .map((change) => ({
      ...(change.kind === "term"
        ? { table: gap.table, column: null, term: change.name }
        : { table: change.table, column: change.column }),
      text: additionOf(change) ?? change.after,
    }));
}

/** One round with no model, and the measures that can be counted from it. */
export async function measure(world) {
  const open = world.questions.filter(({ holdout }) => !holdout);
  const needs = (id) =>
    world.facts.filter((fact) => open.find((question) => question.id === id).tags?.includes(fact.id));
  const failures = ({ results }) => results.filter(({ id, verdict }) => verdict === "fail" && needs(id).length > 0);
  const named = (run) =>
    tally(failures(run), (result) =>
      needs(result.id).some((fact) => causes(result)[0] && isOn(fact, causes(result)[0])),
    );
  const [found, hedged, second] = ["found", "hedged", "documented"].map((kind) => world.lines(`answers-${kind}.jsonl`));
  const respelt = open.map((question) => ({ ...question, sql: second.find(({ id }) => id === question.id).sql }));

  const round = await world.inProject("found.yaml", async (workspace) => {
    const hedgedRun = hedged && (await world.run(workspace, open, hedged));
    const again = await world.run(workspace, respelt, found);
    const run = await world.run(workspace, open, found);
    return { run, hedgedRun, again, healing: await healRun(workspace, { run: run.id, model: "none" }) };
  });
  const documented = await world.inProject("documented.yaml", (workspace) => world.run(workspace, open, found));

  const drafts = round.healing.proposals.filter(({ ask }) => !ask);
  const texts = drafts.flatMap(textsOf);
  const needed = [...new Set(failures(round.run).flatMap(({ id }) => needs(id)))];
  const keys = (result) => (result.diagnosis ? causes(result).map(gapKey).sort().join(" ") : "");
  const twin = (run, { id }) => run.results.find((result) => result.id === id);
  const needless = tally(failures(documented), (result) => causes(result).length > 0);
  return {
    ...round,
    drafts,
    questions: round.healing.proposals.filter(({ ask }) => ask),
    measures: {
      named: named(round.run),
      hedged: round.hedgedRun ? named(round.hedgedRun) : tally([], () => true),
      stated: tally(needed, (fact) =>
        mentionsAll(
          texts
            .filter((own) => isOn(fact, own))
            .map(({ text }) => text)
            .join(" "),
          fact,
        ),
      ),
      steady: tally(failures(round.run).filter(keys), (result) => keys(result) === keys(twin(round.again, result))),
      needless: { ...needless, misses: failures(documented).filter((result) => causes(result).length > 0) },
    },
  };
}
