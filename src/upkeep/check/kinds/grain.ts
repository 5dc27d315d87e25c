import { findNamed } from "../../../core/names.js";
import type { TableSchema } from "../../../core/schema.js";
import { stems } from "../../../core/words.js";
import { matchesOf, namesRows } from "../clauses.js";
import type { StatementKind } from "../statement.js";
import { repeats } from "./unique.js";

const SAYS =
  /\b(?:exactly )?one (?:row|record|line) (?:per|for (?:each|every)) ([\w ,+/-]+?)(?: combination| pair)?(?=\s*(?:[.;:)]|, so\b|$))/gi;
const KEY_WORDS = stems("id key no number code");

/** A table has one row for each of something, where that plainly names its columns. */
export const grain: StatementKind = (sentence, passage) =>
  matchesOf(sentence, passage, SAYS).flatMap(({ at, parts: [things = ""], before, reworded }) => {
    const { table, column, term } = passage;
    if (column || term || !/(^|[,:;(]|\b(has|holds|contains|with|only ever))\s*$/i.test(before)) return [];
    if (/\b\w+[._]\w/.test(before.replace(table.name, ""))) return [];
    const key = things.split(/,? (?:and|per|[+/]) |, /).map((thing) => columnFor(thing, table));
    if (!key.every((name) => name !== undefined)) return [];
    return {
      at,
      async hold({ from }) {
        const found = await repeats(passage, from, key);
        if (found === undefined || "problem" in found) return found ?? "true";
        const edits = [reworded(`one or more rows per ${things}`)];
        return { evidence: [found.evidence], found: "repeats", edits, inDoubt: true };
      },
    };
  });

function columnFor(thing: string, table: TableSchema): string | undefined {
  const said = stems(thing).join();
  const [named, another] = table.columns.filter(({ name }) => {
    const own = stems(name);
    return KEY_WORDS.includes(own.at(-1) ?? "") && own.slice(0, -1).join() === said;
  });
  const own = namesRows(thing, table) ? findNamed(table.columns, "id") : undefined;
  return (findNamed(table.columns, thing.replaceAll(" ", "_")) ?? (another ? undefined : named) ?? own)?.name;
}
