import { expect, test } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { approve, reject } from "../../src/app/review/decide.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { Memory } from "../../src/proposals/memory.js";
import { newQuestion } from "../../src/suites/question.js";
import { StoredSuites } from "../../src/suites/stored-suites.js";
import { column, describeIn } from "../support/observatory.js";
import { openSite } from "../support/site.js";

test("a first upload keeps all that a person made, and takes nothing about the sample for a fact about their data", async () => {
  const { signUp, site } = await openSite({ filled: false });
  const user = await signUp("steward@example.com");
  const { id } = await site.db
    .selectFrom("workspaces")
    .select("id")
    .where("connections", "is not", null)
    .executeTakeFirst();
  const inside = (work) => site.withWorkspace(id, "steward", work);
  const shelf = new StoredSuites(site.store(id));
  const [suite] = await shelf.list();
  const [shipped] = await shelf.questions(suite);
  await shelf.save(suite, { ...shipped, question: "In my own words?" });
  await shelf.save(suite, newQuestion({ id: "mine", question: "How many channels?" }));
  await user.submit("/impact", { sql: "DROP TABLE orders" });
  const made = await inside(async (workspace) => {
    await describeIn(workspace, column("orders.id", "From our own dictionary."));
    const say = async (name, text) =>
      (await propose(workspace, { table: "orders", column: name }, { text })).proposal.id;
    const ids = [
      await say("channel", "Set at the till."),
      await say("status", "Rarely changes."),
      await say(null, "Loaded nightly."),
    ];
    await approve(workspace, ids[0]);
    await reject(workspace, ids[1], "Not so.");
    return ids;
  });

  await user.submit("/settings/upload", { files: new File(["id,channel,status\n1,Web,new\n"], "orders.csv") });
  expect((await shelf.questions(suite)).map(({ question }) => question)).toEqual([
    "In my own words?",
    "How many channels?",
  ]);
  expect((await user.get("/impact")).text).toContain("Drop orders");
  await inside(async ({ catalog, proposals, store }) => {
    const now = await catalog.read();
    const texts = [null, "id", "channel", "status"].map(
      (name) => findTarget(now, { table: "orders", column: name }).description,
    );
    expect([now.tables.length, now.terms, texts]).toEqual([1, [], ["", "From our own dictionary.", "", ""]]);
    expect(JSON.stringify(await catalog.history("orders", 99))).toContain("Set at the till.");
    const statuses = await Promise.all(made.map(async (own) => (await proposals.get(own)).status));
    expect(statuses).toEqual(["applied", "rejected", "stale"]);
    expect(await new Memory(store).list()).toMatchObject([{ reason: "Not so.", status: "retired" }]);
  });
  const text = await inside(async (workspace) => {
    await describeIn(workspace, column("orders.channel", "Ours."));
    return findTarget(await workspace.catalog.read(), { table: "orders", column: "channel" }).description;
  });
  expect(text).toBe("Ours.");
  for (const page of ["/", "/memory", "/catalog/table?name=orders", ...made.map((own) => `/review/${own}`)])
    expect([page, (await user.get(page)).status]).toEqual([page, 200]);
});
