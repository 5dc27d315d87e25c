import { findNamed } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { type TableSchema, typeFamily } from "../../core/schema.js";
import type { Unread } from "../survey.js";
import { numbersBeside } from "./clauses.js";
import { hold, type Result } from "./hold.js";
import { orphans } from "./kinds/reference.js";
import { repeats } from "./kinds/unique.js";
import type { Entry, Written } from "./passages.js";

const NOWHERE = { start: 0, end: 0 };
const OWNS_UP = {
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

/** The catalog's keys, which many warehouses declare and do not enforce. One that a text already excuses is left out. */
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
  return held;
}
