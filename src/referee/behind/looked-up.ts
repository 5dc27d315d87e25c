import { kindOf } from "../../claims/claim.js";
import { passagesAbout, statementOf } from "../../claims/passages.js";
import { hasName } from "../../claims/text.js";
import { groupBy, unique } from "../../core/collections.js";
import { findNamed, sameName, targetName } from "../../core/names.js";
import { toGaps } from "../decide.js";
import { isClaim, type LookedUp } from "../diagnosis.js";
import { contradictedDescription } from "../rules/contradicted-description.js";
import { soughtFormats } from "./formats.js";
import { soughtJoins } from "./joins.js";
import type { Discovery, Passed } from "./looks.js";
import { soughtValues } from "./values.js";

/** In an agent's own text, what is said of a column may run on for this many lines. */
const PASSAGE_LINES = 3;

/** The facts that a passing agent had to find for itself, the costliest first. */
export async function lookedUpIn(pass: Passed): Promise<LookedUp[]> {
  const forms = [...(await soughtJoins(pass)), ...(await soughtFormats(pass))];
  // A list of the values of a key or a date says less than its join or its form.
  const values = (await soughtValues(pass)).filter(
    ({ finding }) => !forms.some((other) => targetName(other.finding) === targetName(finding)),
  );
  const found = [...forms, ...values];
  const wrong = (await contradictedDescription.find(pass, found)).filter(({ basis }) => basis === "data");
  const open = found.flatMap((one) => {
    const corrected = wrong.find(({ finding }) => finding === one.finding);
    if (corrected) return { ...one, ...corrected, rule: contradictedDescription.id, corrects: true };
    return isStated(pass, one) ? [] : { ...one, corrects: false };
  });
  return [...groupBy(open, ({ rule, finding }) => `${rule} ${targetName(finding)}`).values()]
    .flatMap((same) => {
      const steps = unique(same.flatMap(({ looks }) => looks.map(({ step }) => step))).sort((a, b) => a - b);
      return toGaps(pass, same, "what it found").map((gap) => ({ ...gap, steps }));
    })
    .sort((a, b) => b.steps.length - a.steps.length);
}

/** By the catalog, where a second sentence would be needless, or by a text of the agent's own. */
function isStated({ catalog, context }: Passed, { finding, statedIn, isShownBy }: Discovery): boolean {
  // How a column is written may be said once, at the key that it refers to.
  const parents = (findNamed(catalog.tables, finding.table)?.foreignKeys ?? []).flatMap(
    ({ columns, table, references }) => {
      const column = references[columns.findIndex((own) => sameName(own, finding.column ?? ""))];
      return column && finding.kind !== "join" ? { table, column } : [];
    },
  );
  if (!isClaim(finding) || statedIn !== undefined || statementOf(finding, catalog, parents) !== undefined) return true;
  const lines = context?.split("\n") ?? [];
  const own = lines.flatMap((line, i) =>
    hasName(line, finding.column ?? finding.table) ? lines.slice(i, i + PASSAGE_LINES).join(" ") : [],
  );
  return (
    own.some((passage) => kindOf(finding).isStated(finding, passage)) ||
    [...own, ...passagesAbout(catalog, finding)].some((passage) => isShownBy?.(passage))
  );
}
