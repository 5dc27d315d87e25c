import { expect, test, vi } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { openPrivacy, typedNames } from "../../src/app/project/open-privacy.js";
import { answer } from "../../src/app/review/answer.js";
import { reject } from "../../src/app/review/decide.js";
import { edit } from "../../src/app/review/revise.js";
import { OutageError } from "../../src/core/errors.js";
import { count, healed, VALUES } from "../support/healing.js";
import { observatory } from "../support/observatory.js";

const more = `
CREATE TABLE guests (id INTEGER, first_name VARCHAR(40), last_name VARCHAR(40));
INSERT INTO guests VALUES (1, 'Rosa', 'Brown'), (2, 'Tom', 'May'), (3, 'Émile', 'O''Dare'), (4, 'Ida', 'Cash'),
  (5, 'Mary Ann', 'van Loon'), (6, 'Ana', 'Lima'), (7, 'Max', 'Span'), (8, 'April', 'May'), (9, 'Mark', 'Price');
CREATE TABLE visits (id INTEGER, guest_name VARCHAR(40), approved_by VARCHAR(40));
INSERT INTO visits VALUES (1, 'Piet de Wit', 'Lena Holm'), (2, 'Cash', 'night shift');`;
const catalog = { tables: [{ name: "visits", owners: ["Ana Lima"] }] };

async function namesIn(workspace) {
  const read = await workspace.catalog.read();
  return typedNames(workspace, read, await openPrivacy(workspace, read));
}

const MASKED = [
  ["Ask Rosa Brown first.", "Ask [masked] first."],
  ["rosa brown's rows, and Brown, Rosa", "[masked]'s rows, and [masked]"],
  ["From Tom J. May and Émile O’Dare", "From [masked] and [masked]"],
  ["Mary Ann van Loon, piet de wit or Lena\nHolm", "[masked], [masked] or [masked]"],
  [
    `${"Some more words, each its own. ".repeat(90)}Ida Cash`,
    `${"Some more words, each its own. ".repeat(90)}[masked]`,
  ],
];
const KEPT = [
  "Brown rows in May are paid in Cash.",
  "Rosa May and Tom Brown are in no one row.",
  "Ask Tom. May is late.",
  "Set by the night shift.",
  "The max span, or Max Span, in April, May and June.",
  "Ask Rosa, Brown rows are late.",
  "Ana Lima owns it.",
  "It's 100% '; DROP TABLE guests; -- \\",
];

test.each(["sqlite", "duckdb"])("%s: only a whole name is found, and no value is read", async (engine) => {
  const workspace = await observatory({ engine, more, catalog });
  const query = vi.spyOn(await workspace.warehouse(), "query");
  const names = await namesIn(workspace);
  for (const [text, masked] of MASKED) expect(await names.mask(text)).toBe(masked);
  for (const text of KEPT) expect(await names.mask(text)).toBe(text);
  const results = await Promise.all(query.mock.results.map(({ value }) => value));
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  expect(results.flatMap(({ rows }) => rows.flat()).filter((cell) => typeof cell === "string")).toEqual([]);
});

test("a proposed text, an edit and an owner's answer are refused, in words that do not repeat the name", async () => {
  const rejected = {
    question: "How many exposures were binned?",
    sql: count("grade = 'R'"),
    answer: count("lost > 9"),
  };
  const { workspace, proposals } = await healed({ more, questions: [rejected] });
  const why = /^(?!.*Rosa).*a person's name.*guests.first_name and guests.last_name/;
  const text = "Set by Rosa Brown.";
  await expect(propose(workspace, "exposures.sky", { text })).rejects.toThrow(why);
  const { proposal } = await propose(workspace, "exposures.sky", { text: "Brown in May." });
  await expect(edit(workspace, proposal.id, { text })).rejects.toThrow(why);
  await expect(answer(workspace, proposals.find(({ ask }) => ask).id, { text })).rejects.toThrow(why);
});

test("a proposed text with no two capitalised words is taken without a look-up", async () => {
  const workspace = await observatory({ more });
  const query = vi.spyOn(await workspace.warehouse(), "query");
  const names = await namesIn(workspace);
  expect(await names.holderOf("The mark price. Set by hand.")).toBeUndefined();
  expect(query).not.toHaveBeenCalled();
  expect(await names.holderOf("Set by Mark Price.")).toContain("guests.last_name");
});

test("a rejection's reason is masked in a prompt, and its wording makes no draft", async () => {
  const { workspace, id, heal, prompts } = await healed({ more, drafts: [VALUES, `${VALUES} As stored.`] });
  await reject(workspace, id, "Rosa Brown finds it unclear");
  const [next] = (await heal()).proposals;
  expect(prompts().at(-1)).toContain("[masked] finds it unclear");
  expect(prompts().join()).not.toContain("Rosa");
  await reject(workspace, next.id, "Badly worded", "As judged by Tom May.");
  expect((await heal()).proposals[0].ask.question).toContain("a person's name");
});

test("while the warehouse is down, only what looks like a name waits or is masked", async () => {
  const workspace = await observatory({ more });
  vi.spyOn(workspace, "warehouse").mockRejectedValue(new OutageError("warehouse_unavailable", "It is down."));
  await expect(propose(workspace, "exposures.sky", { text: "Set by Rosa Brown." })).rejects.toThrow(OutageError);
  expect((await propose(workspace, "exposures.sky", { text: "Judged by eye." })).proposal.status).toBe("pending");
  expect(await (await namesIn(workspace)).mask("Not what Rosa Brown said")).toBe("Not what [masked] said");
});
