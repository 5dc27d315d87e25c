import { groupBy, unique } from "../core/collections.js";
import { capitalise, list } from "../core/prose.js";
import { gapKey, gapName } from "../core/subject.js";
import { blame, type Diagnosis, type Gap } from "./diagnosis.js";
import { confirm } from "./experiments.js";
import type { Failure } from "./failure.js";
import { otherCause, statedCause } from "./other-causes.js";
import type { Case, Suspect } from "./rule.js";
import { RULES } from "./rules/index.js";
import { doubtfulExpectation } from "./suite-fault.js";

/** The failure as the rules see it, were this the agent's SQL. Undefined if it cannot be parsed. */
export type Study = (sql: string) => Case | undefined;

type Named = Suspect & { readonly rule: string };

export async function decide(failure: Failure, facts: Case, study: Study): Promise<Diagnosis> {
  const doubt = await doubtfulExpectation(facts);
  if (doubt) return doubt;
  // Leading the agent to an answer that says nothing would confirm a falsehood.
  const blank = failure.expected?.flaws.find(({ kind }) => kind === "missing-value");
  if (blank && !failure.error) return blame("missing-value", blank.message);
  const suspects = await suspectsOf(facts, []);
  // Writing SQL back from its tree mends some slips of dialect, and that must not be credited to a suspect.
  if (failure.error && (await works(failure, facts, [])))
    return blame("invalid-sql", "The agent's SQL is not valid in this dialect.");
  const confirmed = failure.expected ? await confirmAll(failure, facts, suspects, study) : [];
  const causes = confirmed.length > 0 ? confirmed : evidentOnes(facts, suspects);
  const open = causes.filter(({ statedIn }) => statedIn === undefined);
  if (!open[0]) return causes[0] ? statedCause(failure, causes[0]) : otherCause(failure, facts);

  const gaps = toGaps(open, list(confirmed.map(({ experiment }) => experiment?.change ?? "")));
  const beside = toGaps(await suspectsOf(facts, gaps), "");
  return { fault: "catalog", cause: null, reason: `${sentenceCase(open[0].lack)}.`, gaps: [...gaps, ...beside] };
}

async function suspectsOf(facts: Case, causes: readonly Gap[]): Promise<Named[]> {
  const suspects: Named[] = [];
  for (const rule of RULES.filter(({ besideCauses = false }) => besideCauses === causes.length > 0)) {
    for (const suspect of await rule.find(facts, causes)) suspects.push({ ...suspect, rule: rule.id });
  }
  return suspects;
}

function edited({ editor }: Case, suspects: readonly Suspect[]): string {
  return editor.apply(suspects.map(({ experiment }) => experiment?.edit ?? []));
}

async function works({ expected }: Failure, facts: Case, together: readonly Suspect[]): Promise<boolean> {
  return expected !== undefined && facts.probes.gives(edited(facts, together), expected.accepts);
}

async function confirmAll(
  failure: Failure,
  facts: Case,
  suspects: readonly Named[],
  study: Study,
): Promise<readonly Named[]> {
  // What else is wrong with a query on the wrong table only shows once it reads the right one.
  const swap = suspects.find(
    ({ finding, target, experiment }) => finding.kind === "purpose" && !target.column && experiment,
  );
  const moved = swap && study(edited(facts, [swap]));
  if (swap && moved && !(await works(failure, facts, [swap]))) {
    const rest = await confirm(await suspectsOf(moved, []), (together) => works(failure, moved, together));
    if (rest.length > 0) return [swap, ...rest];
  }
  return confirm(suspects, (together) => works(failure, facts, together));
}

/** Without an experiment to choose between them, the first rule to speak of a column is the only one heard. */
function evidentOnes({ invalid }: Case, suspects: readonly Named[]): Named[] {
  // A wrong value does not stop a query from running, so it cannot be why this one did not.
  const explains = ({ finding }: Named): boolean =>
    !invalid || !["values", "holds", "null-marker"].includes(finding.kind);
  const byTarget = groupBy(
    suspects.filter((suspect) => suspect.evident && explains(suspect)),
    ({ target }) => gapName(target),
  );
  return [...byTarget.values()].flatMap((same) => same.filter(({ rule }) => rule === same[0].rule));
}

/** A sentence that opens with a table's name keeps that name's case. */
function sentenceCase(text: string): string {
  return /^(the|nothing) /.test(text) ? capitalise(text) : text;
}

function toGaps(suspects: readonly Named[], confirmedBy: string): Gap[] {
  return [...groupBy(suspects, ({ rule, target }) => gapKey({ rule, ...target })).values()].map((same) => {
    const [{ rule, target, finding, lack }] = same;
    const needed = same.flatMap((suspect) => (suspect.finding.kind === "values" ? suspect.finding.needed : []));
    const verdict = confirmedBy ? `With ${confirmedBy} the answer is right, and ${lack}.` : `${sentenceCase(lack)}.`;
    return {
      rule,
      ...target,
      confirmed: confirmedBy !== "",
      evidence: [...unique(same.flatMap(({ evidence }) => evidence)), verdict],
      finding: finding.kind === "values" ? { ...finding, needed } : finding,
    };
  });
}
