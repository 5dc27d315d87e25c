import { expect, test, vi } from "vitest";
import { untag } from "../../src/app/catalog/untag.js";
import { propose } from "../../src/app/healing/propose.js";
import { openPrivacy, typedNames } from "../../src/app/project/open-privacy.js";
import { answer } from "../../src/app/review/answer.js";
import { approve, reject, revert } from "../../src/app/review/decide.js";
import { amendMemory } from "../../src/app/review/memory.js";
import { edit } from "../../src/app/review/revise.js";
import { screenLessons } from "../../src/app/review/screen-lessons.js";
import { ask } from "../../src/app/runs/ask.js";
import { OutageError } from "../../src/core/errors.js";
import { Memory } from "../../src/proposals/memory.js";
import { rejectProposal } from "../../src/proposals/review.js";
import { enqueue } from "../../src/server/worker/tasks.js";
import { count, healed, VALUES } from "../support/healing.js";
import { observatory } from "../support/observatory.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";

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
  expect((await heal()).proposals[0].ask.question).toContain("a personal value");
});

test("while the warehouse is down, only what looks like a name waits or is masked", async () => {
  const workspace = await observatory({ more });
  vi.spyOn(workspace, "warehouse").mockRejectedValue(new OutageError("warehouse_unavailable", "It is down."));
  await expect(propose(workspace, "exposures.sky", { text: "Set by Rosa Brown." })).rejects.toThrow(OutageError);
  expect((await propose(workspace, "exposures.sky", { text: "Judged by eye." })).proposal.status).toBe("pending");
  expect(await (await namesIn(workspace)).mask("Not what Rosa Brown said")).toBe("Not what [masked] said");
});

/** The tables of the store that have it in some row. */
async function holding({ store }, pattern) {
  const found = [];
  for (const { name } of await store.db.introspection.getTables())
    if (pattern.test(JSON.stringify(await store.db.selectFrom(name).selectAll().execute()))) found.push(name);
  return found;
}

test("no reason or lesson takes a name into the store", async () => {
  const tables = [{ name: "domes", tags: ["old"] }];
  const { workspace, id } = await healed({ more, catalog: { tables } });
  const edited = await edit(workspace, id, { text: `${VALUES} As stored.`, reason: "Tom May asked" });
  await approve(workspace, edited.proposal.id);
  expect((await revert(workspace, edited.proposal.id, "Ida Cash objects")).reason).toBe("[masked] objects");
  const { proposal } = await propose(workspace, "exposures.lost", { text: "Counted by eye." });
  await reject(workspace, proposal.id, "Ask rosa brown on Black Friday", "As Lena Holm counts them.");
  const [entry] = await new Memory(workspace.store).list();
  expect(entry).toMatchObject({ reason: "Ask [masked] on Black Friday", wording: "As [masked] counts them." });
  await amendMemory(workspace, entry.id, { reason: "Piet de Wit knows", wording: "Ask Brown, Rosa." });
  await untag(workspace, { table: "domes", column: null }, "old", "Émile O’Dare still uses it");
  expect(await holding(workspace, /tom may|ida cash|rosa|holm|piet|émile/i)).toEqual([]);
});

test("a page masks a reason before it queues it, and a refused text loses its name", async () => {
  const { workspace, id } = await healed({ more });
  const user = await (await openSite({ workspace })).operator();
  const { digest } = await workspace.proposals.get(id);
  const refused = await user.submit(`/review/${id}/edit`, { digest, text: "Set by Rosa Brown.", why: "Tom May asked" });
  expect(refused.text).toContain("a person's name");
  await user.post(`/review/${id}/reject`, { digest, reason: "Ida Cash objects" });
  expect((await workspace.proposals.get(id)).reason).toBe("[masked] objects");
  expect(await holding(workspace, /rosa|tom may|ida cash/i)).toEqual([]);
});

test.each(["warehouse", "catalog"])(
  "a rejection stands while the %s is down, without what looks like a name",
  async (part) => {
    const { workspace, id } = await healed({ more });
    const down = part === "catalog" ? vi.spyOn(workspace.catalog, "read") : vi.spyOn(workspace, "warehouse");
    down.mockRejectedValue(new OutageError(`${part}_unavailable`, "It is down."));
    expect(await reject(workspace, id, "Not what Rosa Brown said")).toMatchObject({
      status: "rejected",
      reason: "Not what [masked] said",
    });
  },
);

test("a name that was stored earlier leaves every copy when its lesson is next screened, and no outage erases words", async () => {
  const { workspace, id, heal } = await healed({ more });
  const reason = "Rosa Brown finds it unclear on Black Friday";
  await rejectProposal(workspace.store, id, { actor: "Ida Cash", reason }, null);
  await enqueue(workspace.store, "Ida Cash", { kind: "revert", proposal: id, reason });
  const down = vi.spyOn(workspace, "warehouse").mockRejectedValue(new OutageError("warehouse_unavailable", "Down."));
  const lessons = await new Memory(workspace.store).list();
  await screenLessons(workspace, await workspace.catalog.read(), await namesIn(workspace), lessons);
  expect(await holding(workspace, /rosa brown/i)).toEqual(["audit", "jobs", "memory", "proposals"]);
  down.mockRestore();
  await heal();
  expect(await holding(workspace, /rosa/i)).toEqual([]);
  expect(await workspace.proposals.sealed(id)).toMatchObject({
    decidedBy: "Ida Cash",
    reason: "[masked] finds it unclear on Black Friday",
  });
});

test("a name that an agent repeats is masked though it reports no step, unless the question has it", async () => {
  const replies = [
    { sql: "SELECT 1", assumptions: ["Tom May is left out, as on Black Friday.", "Ida Cash is a guest."] },
    { clarify: "Do you mean Rosa Brown or Piet de Wit?" },
  ];
  const { url } = await serve((_, i) => ({ body: replies[i] }));
  const workspace = await observatory({ more });
  const said = async () => (await ask(workspace, "Who came with Ida Cash?", undefined, { agent: url })).results[0];
  expect((await said()).assumptions).toEqual(["[masked] is left out, as on Black Friday.", "Ida Cash is a guest."]);
  expect((await said()).askedBack[0].clarify).toBe("Do you mean [masked] or [masked]?");
  expect(await holding(workspace, /tom may|rosa|piet/i)).toEqual([]);
});
