import { DECLARED_VALUES, declaredBeside } from "../../catalog/declared.js";
import { findNamed } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { type TableSchema, typeFamily } from "../../core/schema.js";
import type { Unread } from "../survey.js";
import { numbersBeside } from "./clauses.js";
import { hold, holdPassage, type Result } from "./hold.js";
import { orphans } from "./kinds/reference.js";
import { repeats } from "./kinds/unique.js";
import type { Entry, Written } from "./passages.js";
import { isStale } from "./statement.js";

const NOWHERE = { start: 0, end: 0 };
const OWNS_UP = {
  values: /\bother values\b/i,
  repeats: /\bnot unique|\brepeat|\bduplicate|\b(several|multiple|more) rows|\bshare\b/i,
  orphans: /\bno (matching )?row|\borphan|\bnot (every|all|always)|\bmissing from|\bno match|\bunmatched/i,
};

export interface HeldKey {
  /** The text that would own up to it. */
  readonly beside: Written;
  readonly statement: string;
  /** The sentence for that text, if the data is right. */
  readonly admission: string;
  readonly result: Result;
}

export function primaryKeyWords({ primaryKey }: Pick<TableSchema, "primaryKey">): string {
  return `The primary key is ${list(primaryKey)}.`;
}

export function foreignKeyWords({ columns, table }: TableSchema["foreignKeys"][number]): string {
  return `A foreign key leads from ${list(columns)} to ${table}.`;
}

/** The catalog's keys and lists of values, which many warehouses declare and do not enforce. One that a text already excuses is left out. */
export async function holdKeys({ table, texts = [] }: Entry): Promise<HeldKey[]> {
  const [own] = texts;
  if (!own) return [];
  const { survey, table: stored } = own.passage;
  const held: HeldKey[] = [];
  const add = async (
    columns: readonly string[],
    fault: keyof typeof OWNS_UP,
    words: Pick<HeldKey, "statement" | "admission">,
    probe: (beside: Written, from: string, names: string[]) => Promise<{ evidence: string } | Unread | undefined>,
  ): Promise<void> => {
    const beside = texts.find(({ place }) => place.column === columns.join()) ?? own;
    const names = columns.flatMap((name) => findNamed(stored.columns, name)?.name ?? []);
    if (names.length === 0 || names.length < columns.length || OWNS_UP[fault].test(beside.passage.text)) return;
    const check = async ({ from }: { from: string }) => {
      const found = await probe(beside, from, names);
      return found === undefined || "problem" in found
        ? (found ?? "true")
        : { evidence: [found.evidence], found: fault, edits: [], inDoubt: true };
    };
    const result = await hold({ at: NOWHERE, hold: check }, own.passage);
    if (result) held.push({ beside, ...words, result });
  };

  const key = list(table.primaryKey);
  const admission = `Although ${key} is declared as the key, it repeats in some rows.`;
  await add(table.primaryKey, "repeats", { statement: primaryKeyWords(table), admission }, ({ passage }, from, names) =>
    repeats(passage, from, names),
  );
  for (const foreign of table.foreignKeys) {
    const { columns, table: name, references } = foreign;
    const parent = survey.table(name);
    const theirs = references.flatMap((column) => findNamed(parent?.columns ?? [], column)?.name ?? []);
    const words = {
      statement: foreignKeyWords(foreign),
      admission: `Some values of ${list(columns)} have no row in ${name}, so an inner join loses those rows.`,
    };
    if (parent && theirs.length === columns.length)
      await add(columns, "orphans", words, ({ passage }, from, names) => {
        const known = typeFamily(passage.column?.type ?? "") === "number" ? numbersBeside(passage, NOWHERE) : [];
        return orphans(passage, from, names, parent, theirs, known);
      });
  }
  return [...held, ...(await holdValues({ table, texts }))];
}

/** A declared list is changed where it is declared, so its column's description can only own up to the rest. */
async function holdValues({ table, texts = [] }: Pick<Entry, "table" | "texts">): Promise<HeldKey[]> {
  const held: HeldKey[] = [];
  for (const column of table.columns) {
    const beside = texts.find(({ place }) => place.column === column.name);
    const statement = declaredBeside(column).find(({ about }) => about === DECLARED_VALUES)?.text;
    if (!beside || !statement || OWNS_UP.values.test(beside.passage.text)) continue;
    const results = (await holdPassage({ ...beside.passage, text: statement, approved: [] })).held;
    const { result } = results.find((own) => typeof own.result === "object" && isStale(own.result)) ?? results[0] ?? {};
    const admission = `Some rows have other values of ${column.name} than those that are declared.`;
    if (result) held.push({ beside, statement, admission, result });
  }
  return held;
}
