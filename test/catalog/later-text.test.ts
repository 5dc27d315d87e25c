import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { EmbeddedCatalog } from "../../src/catalog/embedded/embedded-catalog.js";
import { changeOf, factKey, factReader, opposites } from "../../src/catalog/facts.js";
import { appendSentence } from "../../src/core/prose.js";
import { openStore, Store } from "../../src/store/store.js";

let root;
let made = 0;
beforeAll(async () => {
  root = await openStore(":memory:", "root");
});
afterAll(() => root.close());

/** Plays steps such as `dbt: Text.` on one description, and gives the text after each. */
async function play(steps, column = "a") {
  const id = `w${made++}`;
  await root.db.insertInto("workspaces").values({ id, created_at: "", next_number: 1 }).execute();
  const catalog = new EmbeddedCatalog(new Store(root.db, id));
  const key = factKey("description", { table: "t", column });
  const text = async () => factReader(await catalog.read())(key);
  const sync = (comment, columns = ["a"]) =>
    catalog.sync(
      [
        {
          ...{ name: "t", kind: "table", description: column ? "" : comment, primaryKey: [], foreignKeys: [] },
          columns: columns.map((name) => ({ name, type: "TEXT", description: column ? comment : "" })),
        },
      ],
      "me",
    );
  const applied = [];
  const write = async (after) => {
    applied.push({ proposal: `p-${made++}`, changes: [changeOf(key, await text(), after)] });
    await catalog.write(applied.at(-1).changes, { proposal: applied.at(-1).proposal, actor: "me" });
  };
  const actions = {
    comment: sync,
    drop: () => sync("", []),
    add: async (words) => write(appendSentence(await text(), words)),
    replace: write,
    print: () => catalog.handOut("export"),
    revert() {
      const { proposal, changes } = applied.pop();
      return catalog.write(opposites(changes), { proposal, actor: "me", undo: true });
    },
  };
  await sync("");
  const texts = [];
  for (const step of steps) {
    const [who, value = ""] = step.split(/: ?/);
    const [format, name = ""] = who.split(" ");
    const statements = [{ ...key, value, origin: { format, name } }];
    await (actions[who]?.(value) ?? catalog.import({ statements }, { from: who, actor: "me" }));
    texts.push((await text()) ?? "");
  }
  return texts;
}

const EACH_SOURCE = [
  ["a new text replaces the old", "S: Old. | S: New.", "New."],
  ["an addition stays beside a new text", "S: Old | add: Ours. | S: New.", "New. Ours."],
  ["an addition stays beside a first text", "add: Ours. | S: New.", "New. Ours."],
  ["a merged addition is not doubled", "S: Old. | add: Ours. | S: Old. Ours.", "Old. Ours."],
  ["a corrected addition is gone", "S: Old. | add: Ours. | S: Old. Ours. | S: Old. Theirs. | S: New.", "New."],
  ["a deleted addition is gone", "S: Old. | add: Ours. | S: Old. Ours. | S: Old.", "Old."],
  ["a folded line hides no addition", "S: Old. | add: Ours too. | S: Old. Ours\ntoo. | S: Old.", "Old."],
  ["of two additions, the unmerged one stays", "S: Old. | add: One. | S: Old. One. | add: Two. | S: New.", "New. Two."],
  ["an addition inside a longer word was never had", "S: Percents | add: cents | S: New.", "New. cents"],
  ["a replacement outlives the text that it replaced", "S: Old. | replace: Ours. | S: Old.", "Ours."],
  ["words in place of a placeholder are an addition", "S: TODO | replace: Ours. | S: New.", "New. Ours."],
  ["a replacement outlives a refolding", "S: Old one. | replace: Ours. | S: Old\none.", "Ours."],
  ["a replacement gives way to a later text", "S: Old. | replace: Ours. | add: More. | S: New.", "New. More."],
  ["going back from a merged replacement", "S: Old. | replace: Ours. | S: Ours. | S: Old.", "Old."],
  ["an earlier export, merged late", "S: Old. | add: One. | replace: Ours. | S: Old. One.", "Ours."],
  ["a reworded addition is still one", "S: Old. | add: One. | replace: Old. Two. | S: New.", "New. Two."],
  ["an addition approved again", "S: Old. | add: One. | S: Old. One. | S: Old. | add: One. | S: New.", "New. One."],
  ["a reverted addition stays out", "S: Old. | add: Ours. | revert | S: New.", "New."],
  ["a revert after the merge holds", "S: Old. | add: Ours. | S: Old. Ours. | revert | S: Old. Ours.", "Old."],
  ["a deleted text goes", "S: Old. | S:", ""],
  ["a deleted text leaves the addition", "S: Old. | add: Ours. | S:", "Ours."],
  ["a deleted text takes a merged addition along", "S: Old. | add: Ours. | S: Old. Ours. | S:", ""],
  ["deleting the replaced text leaves the replacement", "S: Old. | replace: Ours. | S:", "Ours."],
  ["deleting a merged replacement", "S: Old. | replace: Ours. | S: Ours. | S:", ""],
  ["a source with no text deletes nothing", "file other: Theirs. | S:", "Theirs."],
];

test.each(EACH_SOURCE)("from any source: %s", async (_, steps, expected) => {
  for (const [source, column] of [["comment"], ["comment", null], ["dbt"], ["dictionary", null], ["datahub"]])
    expect((await play(steps.replaceAll("S:", `${source}:`).split(" | "), column)).at(-1), source).toBe(expected);
});

test.each([
  ["an unchanged comment leaves imported text", "comment: Old. | dbt: New. | comment: Old.", "New."],
  ["a later comment wins, and stays", "comment: Old. | dbt: Mid. | comment: New. | dbt: Mid.", "New."],
  ["a later dictionary wins, and stays", "dbt: Old. | dictionary: New. | dbt: Old.", "New."],
  [
    "a comment never had dbt's merged addition",
    "dbt: Old. | add: Ours. | dbt: Old. Ours. | comment: New.",
    "New. Ours.",
  ],
  ["a comment that lags behind dbt", "comment: A. | dbt: A. | dbt: B. | dbt: C. | comment: B.", "C."],
  ["a comment that dbt puts back", "dbt: A. | comment: B. | comment: A.", "A."],
  ["a copy of the replaced text", "comment: Old. | replace: Ours. | dbt: Old.", "Ours."],
  ["a deletion uncovers the comment", "comment: Old. | dbt: New. | dbt:", "Old."],
  ["a deletion does not uncover its own copy", "dbt: Old. | comment: Old. | dbt: | comment: Old.", ""],
  ["a lost comment leaves dbt's text", "dbt: Old. | comment: Old. | comment:", "Old."],
  ["another project's silence", "dbt one: Old. | dbt two:", "Old."],
  ["a renamed file", "file v1: Old. | add: Ours. | file v1: Old. Ours. | file v2: Old. Theirs.", "Old. Theirs."],
  ["dbt's catalog, read late", "comment: New. | dbt-catalog: Old.", "New."],
  ["a printed catalog, edited", "dbt: Old. | add: Ours. | print | export: Old.", "Old."],
  ["a catalog printed before the addition", "dbt: Old. | print | add: Ours. | export: Old.", "Old. Ours."],
  ["a column that returns", "comment: Old. | add: Ours. | drop | comment: New.", "New. Ours."],
  ["a column that returns with its comment", "comment: Old. | drop | comment: Old.", "Old."],
])("between sources: %s", async (_, steps, expected) => {
  expect((await play(steps.split(" | "))).at(-1)).toBe(expected);
});

test("in any order, a new text shows with each addition once, and hearing it again changes nothing", async () => {
  const sources = ["comment", "dbt", "dictionary", "datahub"];
  const orders = fc.array(fc.constantFrom(...sources, "add"), { minLength: 1, maxLength: 7 });
  await fc.assert(
    fc.asyncProperty(orders, async (order) => {
      const steps = order.map((who, i) => `${who}: ${who}${i}.`);
      const again = sources.flatMap((who) => steps.findLast((step) => step.startsWith(`${who}:`)) ?? []);
      const words = (step) => step.split(": ")[1];
      const expected = [
        steps.findLast((step) => !step.startsWith("add")),
        ...steps.filter((step) => /^add/.test(step)),
      ];
      const texts = await play([...steps, ...again]);
      expect(new Set(texts.slice(steps.length - 1))).toEqual(new Set([expected.filter(Boolean).map(words).join(" ")]));
    }),
    { seed: 10, numRuns: 40 },
  );
});
