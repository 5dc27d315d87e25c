import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { storeLocation } from "../../src/app/project/workspace.js";
import { behindMemory } from "../../src/healing/behind-memory.js";
import { Memory } from "../../src/proposals/memory.js";
import { StoredProposals } from "../../src/proposals/stored-proposals.js";
import { audit, readAudit } from "../../src/store/audit.js";
import { openStore } from "../../src/store/store.js";
import { scratch } from "../support/scratch.js";
import { onEachStore } from "../support/stores.js";

const [WORKSPACE, ENTRY] = ["w-881c624e4a", "m-fd01e35f51"];
const AWKWARD = 'Say less; wording: null to "x"';

/** The released store, in which two people then edited the one entry, as that release recorded it. */
async function released() {
  const location = storeLocation({ dir: scratch(), env: {} });
  mkdirSync(dirname(location), { recursive: true });
  const db = new Database(location).exec(readFileSync(new URL("releases/0.1-007/state.sql", import.meta.url), "utf8"));
  const event = db.prepare("INSERT INTO audit VALUES (?, '2026-12-27T00:00:00.000Z', ?, 'memory-edited', ?, ?, ?)");
  event.run(WORKSPACE, "ana", ENTRY, 'wording: null to "Red or green."', 900);
  event.run(WORKSPACE, "ben", ENTRY, `reason: "orchard" to ${JSON.stringify(AWKWARD)}`, 901);
  db.prepare("UPDATE memory SET body = json_set(body, '$.reason', ?, '$.wording', 'Red or green.')").run(AWKWARD);
  db.close();
  const store = await openStore(location, WORKSPACE);
  onTestFinished(() => store.close());
  return store;
}

test("a released store's events get their targets, texts and reasons, and its memory its writers", async () => {
  const store = await released();
  expect(await readAudit(store, { words: "ORCHARD apples.colour", actions: ["rejected"] }, 9)).toMatchObject([
    { target: "apples.colour", table: "apples", text: expect.stringContaining("Either 'Red'"), reason: "orchard" },
  ]);
  expect(await readAudit(store, { subject: ENTRY }, 9)).toMatchObject([
    { actor: "ben", reason: AWKWARD, text: "Red or green." },
    { actor: "ana", reason: "orchard", target: "apples.colour" },
  ]);
  expect((await readAudit(store, {}, 99)).filter(({ table }) => table !== "apples")).toEqual([]);
  const entries = await new Memory(store).list();
  expect(entries).toMatchObject([{ actor: "apples@example.com", reasonBy: "ben", wordingBy: "ana" }]);
  // Its model would now be shown the entry, which is of the same rule.
  const open = await new StoredProposals(store).open();
  expect(open.filter((one) => behindMemory(one, entries).length > 0)).toMatchObject([{ gap: { column: "shade" } }]);
});

onEachStore((env) => {
  test("the log is filtered by words as they are typed, by a person with their tokens, and by table", async () => {
    const store = await openStore(storeLocation({ dir: scratch(), env: env() }), "project");
    onTestFinished(() => store.close());
    const rejected = { action: "rejected", table: "Äpfel_2" };
    await audit(store, { ...rejected, actor: "a_b", target: "first", reason: "ÜBER 100%\0" });
    await audit(store, { ...rejected, actor: "a_b (token CI)", target: "second", reason: "1000", table: "Pears" });
    await audit(store, { ...rejected, actor: "axb (token CI)", target: "third" });
    const found = async (filter) => (await readAudit(store, filter, 9)).map(({ target }) => target);
    expect([
      await found({ words: " über  100% " }),
      await found({ words: "100" }),
      await found({ person: "a_b" }),
      await found({ table: "pears" }),
      await found({ table: "\0" }),
    ]).toEqual([["first"], ["second", "first"], ["second", "first"], ["second"], []]);
  });
});
