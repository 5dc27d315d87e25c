import { count, list } from "../../../core/prose.js";
import { isKey } from "../../../core/schema.js";
import type { Unread } from "../../survey.js";
import { clausePattern, clausesOf, namesRows } from "../clauses.js";
import { isRare, type Passage, probed, rowsOf, type StatementKind } from "../statement.js";

const NO_TWO = String.raw`no two [\w -]+? (?:can |may |ever )?(?:have|share|use|carry) (?:the same|an?|one)(?: [\w-]+){0,3}?`;
const ACROSS = " (?:across|in|over|within) (?:the|this|all) (?:whole )?(?:table|rows)";
const THING = String.raw`(?:the |an? |each |every |this )?([\w-]+(?: [\w-]+)??)(?: in (?:the|this) \w+)?`;

const SAYS = clausePattern(
  `(?:always |globally )?unique(?:${ACROSS}| (?:per|for|to) ${THING})?(?:[:,;] ${NO_TWO})?`,
  NO_TWO,
  "(?:has |there are )?no duplicates|never (?:repeats|repeated|duplicated)",
  `((?:an? |the )?unique (?:id|identifier|key|code|number)(?: (?:for|of|assigned to) ${THING})?|uniquely identifies ${THING}|(?:the )?primary key(?: (?:of|for) (?:the|this) table)?)`,
);

/** No value of the column is in two rows. */
export const unique: StatementKind = (sentence, passage) =>
  clausesOf(sentence, passage, SAYS).flatMap(({ at, said, column, parts, reworded }) => {
    const { table } = passage;
    const [per, identifies, of, what] = parts;
    const thing = per ?? of ?? what;
    const isPart = table.primaryKey.length > 1 && table.primaryKey.includes(column.name);
    // "Unique identifier of the customer" is true of the customer's column in a table of orders.
    if (thing ? !namesRows(thing, table) : identifies && (isPart || !isFirst(passage, column.name))) return [];
    return {
      at,
      async hold({ from }) {
        const found = await repeats(passage, from, [column.name]);
        if (found === undefined || "problem" in found) return found ?? "true";
        const isFew = isRare(found.extra, found.rows);
        if ((identifies || per) && found.extra * 20 > found.rows)
          return { problem: `It repeats so often that ${table.name} seems to keep several rows for one thing.` };
        const words = identifies ? `${said}, though some rows share one` : "not unique";
        const inDoubt = isFew || Boolean(identifies) || isKey(table, column.name);
        return { evidence: [found.evidence], found: "repeats", edits: [reworded(words)], inDoubt };
      },
    };
  });

function isFirst({ table }: Passage, column: string): boolean {
  return column === (table.primaryKey[0] ?? table.columns[0]?.name);
}

/** How often rows share these columns' values. Undefined if none do. A row with a NULL there shares with none. */
export async function repeats(
  passage: Passage,
  from: string,
  key: readonly string[],
): Promise<{ rows: number; extra: number; evidence: string } | Unread | undefined> {
  const columns = key.map((name) => probed(passage, { name }));
  const filled = columns.map((column) => `${column} IS NOT NULL`).join(" AND ");
  const groups = `SELECT COUNT(*) AS n FROM ${from} t WHERE ${filled} GROUP BY ${key.map((name) => passage.values.exact(passage.table, name)).join(", ")}`;
  const counted = await passage.survey.counts(
    `SELECT SUM(n), COUNT(CASE WHEN n > 1 THEN 1 END), SUM(CASE WHEN n > 1 THEN n END) FROM (${groups}) g`,
  );
  if ("problem" in counted) return counted;
  const [rows = 0, values = 0, sharing = 0] = counted;
  const what = `${count(values, key.length > 1 ? "combination" : "value")} of ${list(key)}`;
  const evidence = `${what} ${values === 1 ? "is" : "are each"} in more than one row: ${rowsOf(sharing, rows)} in all.`;
  return values === 0 ? undefined : { rows, extra: sharing - values, evidence };
}
