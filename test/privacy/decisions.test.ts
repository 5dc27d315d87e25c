import { expect, test, vi } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { approve, reject, revert } from "../../src/app/review/decide.js";
import { amendMemory } from "../../src/app/review/memory.js";
import { edit } from "../../src/app/review/revise.js";
import { OutageError } from "../../src/core/errors.js";
import { Memory } from "../../src/proposals/memory.js";
import { enqueue } from "../../src/server/worker/tasks.js";
import { observatory } from "../support/observatory.js";

const SAID = "Names a guest, rosa@larkmoor.example, on +44 20 7946 0123";
const MASKED = "Names a guest, [masked], on [masked]";

async function expectNoContacts({ store }) {
  for (const table of ["proposals", "memory", "audit", "jobs"])
    expect(JSON.stringify(await store.rows(table, {})), table).not.toMatch(/larkmoor|7946 /);
}

test("a rejection and an amendment are masked, with neither catalog nor warehouse", async () => {
  const workspace = await observatory();
  const { proposal } = await propose(workspace, "exposures.sky", { text: "By eye." });
  vi.spyOn(workspace.catalog, "read").mockRejectedValue(new OutageError("catalog_unavailable", "It is down."));
  vi.spyOn(workspace, "warehouse").mockRejectedValue(new OutageError("warehouse_unavailable", "It is down."));
  expect((await reject(workspace, proposal.id, SAID, SAID)).reason).toBe(MASKED);
  const [{ id }] = await new Memory(workspace.store).list();
  const amended = await amendMemory(workspace, id, { reason: `${SAID}!`, wording: `${SAID}?` });
  expect(amended).toMatchObject({ reason: `${MASKED}!`, wording: `${MASKED}?` });
  await expectNoContacts(workspace);
});

test("so are the reasons for an edit and a revert, also while they wait as a job", async () => {
  const workspace = await observatory();
  const first = await propose(workspace, "exposures.sky", { text: "By eye." });
  const { proposal } = await edit(workspace, first.proposal.id, { text: "Judged by eye.", reason: SAID });
  await approve(workspace, proposal.id);
  await enqueue(workspace.store, "tester", { kind: "revert", proposal: proposal.id, reason: SAID });
  await revert(workspace, proposal.id, SAID);
  expect((await new Memory(workspace.store).list()).map(({ reason }) => reason)).toEqual([MASKED, MASKED]);
  await expectNoContacts(workspace);
});
