import { groupBy, unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { type FormRow, sentences } from "../form.js";
import { type ClaimKind, countWhere } from "../kind.js";
import { code, hasName, literally, quoted } from "../text.js";

/** One key that a question needed. */
export interface KeyUse {
  /** With a dot between the keys that lead to it. */
  readonly path: string;
  readonly phrase: string | null;
  /** What reads it. */
  readonly sql: string;
  /** Where the phrase stands for some rows: the test that picks them. */
  readonly test: string | null;
  /** What counts where the key is absent. */
  readonly absent: Literal | null;
}

/** What is inside a column of documents. */
export interface JsonKeyClaim extends ColumnRef {
  readonly kind: "json-key";
  /** Those of a sample of its rows. */
  readonly keys: readonly string[];
  readonly uses: readonly KeyUse[];
  /** What an owner says that some keys hold. */
  readonly holds?: readonly { readonly path: string; readonly meaning: string }[];
}

export const jsonKey: ClaimKind<JsonKeyClaim> = {
  lack: (claim) => `the description of ${targetName(claim)} does not give its keys`,

  say({ keys, uses }) {
    const named = uses.filter(({ phrase }) => phrase !== null).map(sayUse);
    // A bare list of keys is worth having only where they can be read.
    if (named.length === 0 && (keys.length === 0 || !keys.every(isReadable))) return undefined;
    return [keys.length > 0 ? `JSON whose keys include ${quoted(keys, "and")}.` : [], ...named].flat().join(" ");
  },

  ask(claim, current) {
    const rows = pathsOf(claim).flatMap((path): FormRow | [] => {
      const written = new RegExp(`\\bkey "?${literally(path)}"? holds (.+?)(?:\\.\\s|\\.?$)`, "m").exec(current)?.[1];
      const meaning =
        written ??
        claim.holds?.find((own) => own.path === path)?.meaning ??
        claim.uses.find((use) => use.path === path && use.phrase !== null)?.phrase;
      const row = { id: path, label: path };
      return meaning ? { ...row, known: { meaning, inCatalog: written !== undefined } } : isReadable(path) ? [] : row;
    });
    const open = rows.flatMap(({ id, known }) => (known ? [] : id));
    if (open.length === 0) return undefined;
    const what = open.length > 1 ? `do the keys ${quoted(open, "and")}` : `does the key ${quoted(open)}`;
    return {
      question: `What ${what} hold in ${targetName(claim)}?`,
      form: { list: { headings: ["Key", "What it holds"], rows } },
    };
  },

  answered(claim, answers) {
    const holds = [...answers].map(([path, meaning]) => ({ path, meaning }));
    const uses = claim.uses.filter(({ path }) => answers.has(path));
    const said = holds.map(({ path, meaning }) => {
      const sql = uses.find((use) => use.path === path)?.sql;
      return sentences(`The key "${path}" holds ${meaning}.`, sql && `Read it as ${code(sql)}.`);
    });
    return {
      claim: { ...claim, uses, holds },
      text: said.join(" "),
      rest: { ...claim, holds: [...(claim.holds ?? []), ...holds] },
    };
  },

  ownNames: pathsOf,

  isStated({ keys, uses, holds = [] }, passage) {
    const paths = [...uses, ...holds].map(({ path }) => path);
    return (paths.length > 0 ? paths : keys).every((path) => hasName(passage, path.split(".").at(-1) ?? ""));
  },

  merge(a, b) {
    const same = groupBy([...a.uses, ...b.uses], ({ path, test }) => `${path} ${test}`);
    return { ...a, uses: [...same.values()].map((all) => all.find(({ phrase }) => phrase !== null) ?? all[0]) };
  },

  check: ({ table, uses: [first] }, quote) => first && countWhere(table, `(${first.sql}) IS NOT NULL`, quote),
  slots: ({ column, uses }) =>
    uses.map(({ path, test, phrase }) => ({
      about: test ? `the rows where ${test}` : `what the key ${path} in ${column} holds`,
      name: phrase,
    })),
  named: (claim, names) => ({ ...claim, uses: claim.uses.map((use, i) => ({ ...use, phrase: names[i] ?? null })) }),
  refuted: { evidence: "No row has that key now." },
  reasoning:
    "The keys come from the warehouse. What one holds comes from a question and its expected query, so check it.",
  confidence: 0.85,
};

function pathsOf({ keys, uses }: JsonKeyClaim): string[] {
  return unique([...keys, ...uses.map(({ path }) => path)]);
}

function isReadable(path: string): boolean {
  const key = path.split(".").at(-1) ?? "";
  return /\p{L}{4}/u.test(key) && /[aeiou].*[aeiouy]|^\p{L}*[aeiou]\p{L}{2,}$/iu.test(key);
}

function sayUse({ path, phrase, sql, test, absent }: KeyUse): string {
  if (test) return `For "${phrase}", go by the key ${list([`"${path}"`])}: they are the rows where ${code(test)}.`;
  return `For "${phrase}", read the key "${path}", as in ${code(sql)}.${absent ? ` Where it is absent, count ${showLiteral(absent)}.` : ""}`;
}
