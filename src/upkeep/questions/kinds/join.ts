import type { JoinClaim } from "../../../claims/kinds/join.js";
import { isCode } from "../../../claims/kinds/values.js";
import { findNamed } from "../../../core/names.js";
import { type ColumnRef, sameColumn } from "../../../sql/atoms/term.js";
import type { Asker, Desk } from "../desk.js";
import { UNWORDED } from "../lead.js";
import { worded } from "../phrasing.js";

const MOST_GROUPS = 12;
const COLUMNS_TRIED = 4;

export const join: Asker<JoinClaim> = {
  ask: (claim, desk) =>
    claim.isUnique
      ? [
          {
            about: claim.to.table,
            async word() {
              const { table, to, condition } = claim;
              const [things, others] = [desk.things(table), desk.things(to.table)];
              const group = things && others && (await groupOf(desk, to.table));
              if (!group) return UNWORDED;
              const where = [`${desk.name(group)} = ${desk.quote.literal({ type: "text", value: group.value })}`];
              const sql = (on: string) => desk.select("COUNT(*)", table, { joins: [{ table: to.table, on }], where });
              const question = `How many ${things} are for ${others} whose ${desk.label(group)} is "${group.value}"?`;
              return worded(question, sql(condition), ...guessedJoins(desk, claim).map(sql));
            },
          },
        ]
      : [],
};

/** What the names suggest: the other table's key, a column of the same name, or one that looks right. */
function guessedJoins(desk: Desk, { table, column, to, notOn }: JoinClaim): string[] {
  const [own, other] = [desk.survey.table(table), desk.survey.table(to.table)];
  const equal = (from: string, target: string): string =>
    `${desk.name({ table, column: from })} = ${desk.name({ table: to.table, column: target })}`;
  const wrong = (name: string) =>
    notOn.flatMap((one) => (one.startsWith(`${name}.`) ? one.slice(name.length + 1) : []));
  const key = other?.primaryKey[0] ?? to.column;
  return [
    equal(findNamed(own?.columns ?? [], key) && key !== "id" ? key : column, key),
    ...wrong(to.table).map((target) => equal(column, target)),
    ...wrong(table).map((from) => equal(from, to.column)),
  ];
}

/** A column that sorts a table's rows into a few groups with plain names, and the largest of those. */
async function groupOf(desk: Desk, table: string): Promise<(ColumnRef & { value: string }) | undefined> {
  const isCoded = (column: ColumnRef): boolean => desk.claims("values").some((own) => sameColumn(own, column));
  const extent = await desk.survey.extent(table);
  if ("problem" in extent) return undefined;
  const named = desk.columns(table, "text").filter((column) => desk.label(column) && !isCoded(column));
  for (const column of named.slice(0, COLUMNS_TRIED)) {
    const name = desk.quote.name(column.column);
    const sql = `SELECT ${name} FROM ${extent.from} t WHERE ${name} IS NOT NULL GROUP BY ${name} ORDER BY COUNT(*) DESC, ${name} LIMIT ${MOST_GROUPS + 1}`;
    const rows = await desk.survey.values([column], sql);
    if ("problem" in rows || rows.length < 2 || rows.length > MOST_GROUPS) continue;
    const value = rows[0]?.[0];
    if (typeof value === "string" && !isCode({ type: "text", value })) return { ...column, value };
  }
  return undefined;
}

/** How a table's rows find theirs in another: by a claim, a declared key, or a column that is named as its key is. */
export function linkOf(desk: Desk, table: string, parent: string): string | undefined {
  const claimed = desk.claims("join").find((claim) => claim.table === table && claim.to.table === parent);
  if (claimed) return claimed.condition;
  const [own, key] = [desk.table(table), desk.table(parent)?.primaryKey ?? []];
  const declared = own?.foreignKeys.filter((one) => one.table === parent) ?? [];
  const isShared = key.length > 0 && key.every((name) => name !== "id" && findNamed(own?.columns ?? [], name));
  const link =
    declared.length > 1 ? undefined : (declared[0] ?? (isShared ? { columns: key, references: key } : undefined));
  return link?.columns
    .map(
      (column, i) =>
        `${desk.name({ table: parent, column: link.references[i] ?? column })} = ${desk.name({ table, column })}`,
    )
    .join(" AND ");
}
