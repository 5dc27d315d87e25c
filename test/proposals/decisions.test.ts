import { expect, test } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { approve, reject } from "../../src/app/review/decide.js";
import { amendMemory, viewMemory } from "../../src/app/review/memory.js";
import { edit } from "../../src/app/review/revise.js";
import { mutes } from "../../src/proposals/recall.js";
import { observatory } from "../support/observatory.js";

async function proposed() {
  const workspace = await observatory();
  return { workspace, ...(await propose(workspace, "exposures.sky", { text: "By eye." })).proposal };
}

test.each([
  ["an approval", "applied", (workspace, id, digest) => approve(workspace, id, digest)],
  ["an edit", "superseded", (workspace, id, digest) => edit(workspace, id, { text: "By camera.", digest })],
  ["a rejection", "rejected", (workspace, id, digest) => reject(workspace, id, "No", undefined, digest)],
])("%s is only of what was sealed and shown", async (_, status, decide) => {
  const { workspace, id, digest } = await proposed();
  const altered = { code: "proposal_altered" };
  await expect(decide(workspace, id, "0".repeat(64))).rejects.toMatchObject(altered);
  const [{ body }] = await workspace.store.rows("proposals");
  await workspace.store.update("proposals", { id }, { body: body.replaceAll("By eye", "By ear") });
  await expect(decide(workspace, id, undefined)).rejects.toMatchObject(altered);
  await workspace.store.update("proposals", { id }, { body });
  await decide(workspace, id, digest);
  expect((await workspace.proposals.get(id)).status).toBe(status);
});

test("whether a reason mutes its gap is decided each time that it is typed", async () => {
  const { workspace, id } = await proposed();
  await reject(workspace, id, "This isn't a catalogue issue");
  const [entry] = (await viewMemory(workspace, {})).entries;
  const after = async (amendment) => mutes(await amendMemory(workspace, entry.id, amendment));
  expect([
    mutes(entry),
    await after({ status: "standing" }),
    await after({ reason: "The catalog has a problem" }),
    await after({ reason: "Not a catalog problem" }),
  ]).toEqual([true, true, false, true]);
});
