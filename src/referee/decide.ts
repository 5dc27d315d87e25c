import { kindOf, mergeClaims, targetOf } from "../claims/claim.js";
import { statementOf } from "../claims/passages.js";
import { groupBy, unique } from "../core/collections.js";
import { targetName } from "../core/names.js";
import { capitalise, list } from "../core/prose.js";
import { type GapTarget, gapKey } from "../core/subject.js";
import { familyOf } from "./case.js";
import { contradictedMetric, ignoredMetric, metricStating, rivalOfMetric } from "./causes/defined-metrics.js";
import { otherCause, statedCause } from "./causes/other-causes.js";
import { searchesFor, stepThatReturned } from "./causes/steps-taken.js";
import { doubtfulExpectation } from "./causes/suite-fault.js";
import { blame, type Diagnosis, type Finding, type Gap, isClaim } from "./diagnosis.js";
import { confirm } from "./experiments/confirm.js";
import type { Failure } from "./failure.js";
import { conditionsAt, type Marks, marksOn, targetAt } from "./marks.js";
import type { Case, Rule, Suspect } from "./rule.js";
import { RULES } from "./rules/index.js";

/** The failure as the rules see it, were this the agent's SQL. Undefined if it cannot be read. */
export type Study = (sql: string) => Promise<Case | undefined>;

export type Named = Suspect & { readonly rule: string; readonly corrects: boolean };

/** A wrong value or unit does not stop a query from running, so only these can be why one did not. */
const STOP_A_QUERY: readonly Finding["kind"][] = ["drift", "encoding", "json-key", "purpose", "join"];

export async function decide(failure: Failure, facts: Case, study: Study): Promise<Diagnosis> {
  const doubt = (await contradictedMetric(facts)) ?? (await doubtfulExpectation(facts));
  if (doubt) return doubt;
  // Leading the agent to an answer that says nothing would confirm a falsehood.
  for (const { kind, message } of failure.error ? [] : (failure.expected?.flaws ?? []))
    if (kind === "missing-value" || kind === "null-first") return blame(kind, message);

  const found = await investigate(facts, study);
  const suspects = found.suspects.filter(({ needless }) => !needless);
  const confirmed = found.confirmed.filter(({ needless }) => !needless);
  const standing = suspects.filter(({ basis }) => basis !== "repair");
  const explains = !facts.invalid || standing.some(({ finding }) => STOP_A_QUERY.includes(finding.kind));
  const causes = (confirmed.length > 0 ? withInner(confirmed, suspects) : explains ? standing : []).map((suspect) =>
    withStatement(facts, suspect),
  );
  const unstated = causes.filter(({ statedIn }) => statedIn === undefined);
  const rival = rivalOfMetric(facts, causes);
  if (rival) return rival;
  const open = unstated
    .filter(({ finding, corrects }) => corrects || stepThatReturned(failure, finding) === undefined)
    .map((suspect) => ({ ...suspect, evidence: [...suspect.evidence, ...searchesFor(failure, suspect.finding)] }));
  if (!open[0] && unstated[0]) {
    const { finding } = unstated[0];
    const reason = `In step ${stepThatReturned(failure, finding)} the agent read how ${targetName(finding)} spells its values, and ignored it.`;
    return blame("ignored-context", reason, marksOf(facts, [unstated[0]]));
  }
  const metric = open[0] || failure.error ? undefined : ignoredMetric(facts);
  if (metric)
    return statedCause(
      failure,
      facts,
      { table: "", column: null, term: metric.name },
      metric.definition,
      marksOf(facts, causes),
    );
  if (!open[0])
    return causes[0]
      ? statedCause(
          failure,
          facts,
          targetOfFinding(causes[0].finding),
          causes[0].statedIn ?? "",
          marksOf(facts, [causes[0]]),
        )
      : otherCause(failure, facts);

  const gaps = toGaps(facts, open, list(unique(confirmed.map(({ repair }) => repair?.change ?? ""))));
  const beside = toGaps(
    facts,
    await ask(
      RULES.filter(({ stands }) => stands === "beside"),
      facts,
      open,
    ),
    "",
  );
  return { fault: "catalog", cause: null, reason: `${sentenceCase(lackOf(open[0]))}.`, gaps: [...gaps, ...beside] };
}

async function investigate(
  facts: Case,
  study: Study,
): Promise<{ suspects: readonly Named[]; confirmed: readonly Named[] }> {
  const rules = RULES.filter(({ stands }) => stands !== "beside");
  const confirmIn = ({ agent, lab }: Case, some: readonly Named[]): Promise<readonly Named[]> =>
    confirm(
      some,
      async (together) =>
        (await lab.isRight(
          agent,
          together.flatMap(({ repair }) => repair ?? []),
        )) === true,
    );
  const suspects = await ask(rules, facts, []);
  // What else is wrong with a query on the wrong table only shows once it reads the right one.
  const swap = suspects.find(
    ({ finding, repair }) => repair && finding.column === null && ["superseded", "purpose"].includes(finding.kind),
  );
  const moved = swap?.repair && (await study(facts.lab.write(facts.agent, [swap.repair])));
  if (!swap || !moved?.agent.mentions.every((column) => familyOf(moved, column)))
    return { suspects, confirmed: await confirmIn(facts, suspects) };
  if (await moved.lab.isRight(moved.agent, [])) return { suspects, confirmed: [swap] };
  const rest = await ask(rules, moved, []);
  const confirmed = await confirmIn(moved, rest);
  return { suspects: [swap, ...rest], confirmed: confirmed.length > 0 ? [swap, ...confirmed] : [] };
}

export async function ask(rules: readonly Rule[], facts: Case, causes: readonly Named[]): Promise<Named[]> {
  let suspects: Named[] = [];
  for (const { id, stands, find } of rules) {
    const corrects = stands === "instead";
    const found = (await find(facts, stands === "beside" ? causes : suspects)).map((suspect) => ({
      ...suspect,
      rule: id,
      corrects,
    }));
    suspects = corrects
      ? suspects.map((old) => found.find(({ finding }) => finding === old.finding) ?? old)
      : [...suspects, ...found];
  }
  return suspects;
}

/** A term's formula brings its columns' own facts along, so its repair says nothing against those. */
function withInner(confirmed: readonly Named[], suspects: readonly Named[]): Named[] {
  const inside = confirmed.flatMap(({ finding }) => (finding.kind === "term" && finding.formula?.columns) || []);
  return suspects.filter(
    (suspect) =>
      confirmed.includes(suspect) || (suspect.basis === "data" && inside.includes(suspect.finding.column ?? "")),
  );
}

function withStatement(facts: Case, suspect: Named): Named {
  const { finding, statedIn, corrects } = suspect;
  return {
    ...suspect,
    statedIn: corrects
      ? undefined
      : (statedIn ??
        metricStating(facts, suspect) ??
        (isClaim(finding) ? statementOf(finding, facts.catalog) : undefined)),
  };
}

function targetOfFinding(finding: Finding): GapTarget {
  return isClaim(finding) ? targetOf(finding) : { table: finding.table, column: finding.column };
}

function lackOf({ finding, corrects }: Named): string {
  if (corrects) return `the data contradicts the description of ${targetName(finding)}`;
  if (isClaim(finding)) return kindOf(finding).lack(finding);
  if (finding.kind === "term-link") return `the term "${finding.term}" is not linked to ${targetName(finding)}`;
  return finding.kind === "owner"
    ? `${finding.table} has no owner to ask`
    : "the catalog is out of step with the warehouse";
}

/** A sentence that opens with a table's name keeps that name's case. */
function sentenceCase(text: string): string {
  return /^(the|nothing) /.test(text) ? capitalise(text) : text;
}

function marksOf({ expected }: Case, suspects: readonly Named[]): Marks | undefined {
  const places = suspects.flatMap(({ at = [], conditions = [], finding }) => {
    if (!expected || finding.kind === "owner") return [];
    return at.length > 0 ? at : conditions.length > 0 ? conditionsAt(conditions) : targetAt(expected, finding);
  });
  return marksOn(expected, places);
}

export function toGaps(facts: Case, suspects: readonly Named[], confirmedBy: string): Gap[] {
  return [...groupBy(suspects, ({ rule, finding }) => gapKey({ rule, ...targetOfFinding(finding) })).values()].map(
    (same) => {
      const [first] = same;
      const [claim, ...more] = same.map(({ finding }) => finding).filter(isClaim);
      const [lack, marks] = [lackOf(first), marksOf(facts, same)];
      return {
        rule: first.rule,
        ...targetOfFinding(first.finding),
        confirmed: confirmedBy !== "",
        supported: confirmedBy !== "" || same.some(({ basis }) => basis === "data"),
        evidence: [
          ...unique(same.flatMap(({ evidence }) => evidence)),
          confirmedBy ? `With ${confirmedBy} the answer is right, and ${lack}.` : `${sentenceCase(lack)}.`,
        ],
        finding: (claim && mergeClaims([claim, ...more])) ?? first.finding,
        ...(marks && { marks }),
      };
    },
  );
}
