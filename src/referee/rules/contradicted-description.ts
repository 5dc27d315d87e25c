import { findTarget } from "../../catalog/catalog.js";
import { listedValues } from "../../catalog/listed-values.js";
import { unique } from "../../core/collections.js";
import { type Target, targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { SMALLER_UNITS } from "../../core/units.js";
import { mentions, stems, words } from "../../core/words.js";
import { type Literal, showLiteral } from "../../sql/quote.js";
import type { ColumnRef } from "../../sql/resolve.js";
import { divisorIn } from "../../sql/shapes.js";
import { familyOf, identifies, sameColumn, usesOf } from "../columns.js";
import type { Finding } from "../diagnosis.js";
import { plainText } from "../probes.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";
import { undocumentedGrain } from "./undocumented-grain.js";
import { undocumentedUnit } from "./undocumented-unit.js";

type Contradiction = Finding & { kind: "contradiction" };

/** The agent believed a description, about a value, a unit or what a row is, and the data says otherwise. */
export const contradictedDescription: Rule = {
  id: "contradicted-description",
  async find(failure) {
    const suspects: (Suspect | undefined)[] = [];
    for (const ref of unique(failure.agent.uses, targetName)) {
      if (familyOf(failure, ref)) suspects.push(await absentValues(failure, ref), needlessScale(failure, ref));
    }
    for (const suspect of await undocumentedUnit.find(failure, [])) suspects.push(wrongUnit(failure, suspect));
    for (const suspect of await undocumentedGrain.find(failure, [])) suspects.push(wrongGrain(failure, suspect));
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

function textOf({ catalog }: Case, target: Target): string {
  return findTarget(catalog, target)?.description ?? "";
}

function contradicted(
  { table, column }: Target,
  finding: Omit<Contradiction, "kind">,
  rest: Pick<Suspect, "evidence" | "experiment" | "evident">,
): Suspect {
  const { evidence, experiment: trial, evident } = rest;
  const lack = `the data contradicts the description of ${targetName({ table, column })}`;
  return {
    target: { table, column },
    finding: { kind: "contradiction", ...finding },
    lack,
    evidence,
    experiment: trial,
    evident,
  };
}

async function absentValues(failure: Case, ref: ColumnRef): Promise<Suspect | undefined> {
  const { agent, expected, editor, probes } = failure;
  const text = textOf(failure, ref);
  // A warning, as in "'Open', not 'open'", claims nothing.
  const listed = listedValues(text.replace(/\b(not|never|than|no row has) '[^']*'/gi, ""));
  const has = (values: readonly Literal[], { value }: Literal): boolean =>
    values.some((other) => other.value === value);
  const valuesIn = (query: typeof expected) =>
    (query?.comparisons ?? [])
      .filter(({ use, test }) => sameColumn(use, ref) && test.startsWith("is"))
      .flatMap(({ literals }) => literals);
  const [own, wanted] = [valuesIn(agent), valuesIn(expected)];
  const believed = own.filter((literal) => has(listed, literal) && !has(wanted, literal));
  const [first] = believed;
  if (!first || (await probes.finds(ref, first)) !== false) return undefined;
  const stored = (await probes.values(ref))?.values ?? [];

  const [meant, another] = wanted.filter((value) => !has(own, value) && has(stored, value) && !has(listed, value));
  const truthOf = (claim: Literal): Literal | undefined =>
    has(stored, claim)
      ? undefined
      : (stored.find(({ value }) => plainText(value) === plainText(claim.value)) ??
        (claim.value === first.value && believed.length === 1 && !another ? meant : undefined));
  const truth = truthOf(first);
  // A value that no row has today may be valid all the same.
  if (!truth) return undefined;
  const corrections = unique(listed, ({ value }) => value).flatMap((claim) => {
    const right = truthOf(claim);
    return right ? { claim: claim.value, truth: right.value } : [];
  });
  const edit = believed.flatMap((literal) => editor.replaceLiteral(literal, truthOf(literal) ?? literal));
  return contradicted(
    ref,
    { corrections, addition: null },
    {
      evidence: [
        `The description of ${targetName(ref)} lists ${showLiteral(first)}, which no row has. The data has ${list(stored.slice(0, 8).map(showLiteral))}.`,
      ],
      experiment: experiment(edit, `${showLiteral(truth)} for ${showLiteral(first)}`),
      evident: plainText(truth.value) === plainText(first.value),
    },
  );
}

/** The description gives the unit that the question asks in, and the column is stored in a smaller one. */
function wrongUnit(failure: Case, suspect: Suspect): Suspect | undefined {
  const { finding, target } = suspect;
  if (finding.kind !== "unit" || finding.askedIn === null) return undefined;
  const { askedIn, divisor } = finding;
  const [text, stored] = [textOf(failure, target), SMALLER_UNITS.get(askedIn)?.[divisor]];
  const claim = new RegExp(`\\bin ${askedIn}\\b`, "i").exec(text)?.[0];
  if (!claim || !stored || mentions(text, stored) || /\b(divide|multiply)/i.test(text)) return undefined;
  const corrections = [{ claim, truth: `${claim.slice(0, 2)} ${stored}` }];
  const evidence = [`The description of ${targetName(target)} says "${claim}".`, ...suspect.evidence];
  return contradicted(
    target,
    { corrections, addition: `Divide by ${divisor} for ${askedIn}.` },
    { ...suspect, evidence },
  );
}

/** The description gives a smaller unit, the agent converted from it, and the column needs no converting. */
function needlessScale(failure: Case, ref: ColumnRef): Suspect | undefined {
  const { agent, expected, editor, question } = failure;
  const divisor = divisorIn(agent, ref);
  const askedIn = words(question).find((word) => SMALLER_UNITS.get(word)?.[divisor]);
  const claim = SMALLER_UNITS.get(askedIn ?? "")?.[divisor];
  const text = textOf(failure, ref);
  if (
    !askedIn ||
    !claim ||
    !text.includes(claim) ||
    !expected ||
    usesOf(expected, ref).length === 0 ||
    divisorIn(expected, ref) !== 1
  )
    return undefined;
  const advice = /[:;,.]?\s*divide by \d+[^.]*/i.exec(text)?.[0];
  return contradicted(
    ref,
    { corrections: [...(advice ? [{ claim: advice, truth: "" }] : []), { claim, truth: askedIn }], addition: null },
    {
      evidence: [
        `The description of ${targetName(ref)} says that it is in ${claim}, so the agent divided it by ${divisor}.`,
      ],
      experiment: experiment(editor.scaleColumn(usesOf(agent, ref), 1 / divisor), `${targetName(ref)} as it is stored`),
      evident: false,
    },
  );
}

function wrongGrain(failure: Case, suspect: Suspect): Suspect | undefined {
  const { finding, target } = suspect;
  const [claim, one = "", thing = ""] =
    /\b(one) row (?:per|for each) (\w+)(?=\s*(?:[.,;]|$))/i.exec(textOf(failure, target)) ?? [];
  if (finding.kind !== "grain" || !claim || stems(thing)[0] !== identifies({ ...target, column: finding.key }))
    return undefined;
  const corrections = [{ claim, truth: `${one} or more rows per ${thing}` }];
  const evidence = [`The description of ${target.table} says "${claim}".`, ...suspect.evidence];
  return contradicted(
    target,
    { corrections, addition: `Take each ${finding.key} once before counting or joining.` },
    { ...suspect, evidence },
  );
}
