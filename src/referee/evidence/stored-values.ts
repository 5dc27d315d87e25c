import { MAX_CODES, type Needed } from "../../claims/kinds/values.js";
import { findNamed, targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import type { Column } from "../../sql/atoms/term.js";
import { showLiteral } from "../../sql/quoting.js";
import { familyOf, refOf } from "../case.js";
import type { Case, Suspect } from "../rule.js";

const SHOWN = 8;

export async function valuesSuspect(
  failure: Case,
  column: Column,
  needed: readonly Needed[],
  said: string,
  rest: Omit<Suspect, "finding" | "evidence">,
): Promise<Suspect | undefined> {
  const columns = findNamed(failure.schema, column.table)?.columns ?? [];
  const dated = columns.find(
    ({ name }) =>
      familyOf(failure, { table: column.table, column: name }) === "time" &&
      !failure.privacy.withholds(column.table, name),
  );
  const plain = await failure.probes.values(column);
  const all =
    (plain && plain.distinct <= MAX_CODES && dated && (await failure.probes.values(column, { dated: dated.name }))) ||
    plain;
  if (!all) return undefined;
  const holds = `${targetName(column)} has ${count(all.distinct, "distinct value")}: ${all.stored.slice(0, SHOWN).map(showLiteral).join(", ")}${all.distinct > SHOWN ? ", …" : "."}`;
  return { finding: { kind: "values", ...refOf(column), ...all, needed }, evidence: [said, holds], ...rest };
}
