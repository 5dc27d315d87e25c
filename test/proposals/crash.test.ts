import { expect, test } from "vitest";
import { approve } from "../../src/app/review/decide.js";
import { CATALOG, threeWrites } from "../support/applying.js";
import { cli, spawnedCli, start } from "../support/cli.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { describeWith } from "../support/needs.js";
import { observatory } from "../support/observatory.js";

const KILLER = new URL("../support/die-at-commit.mjs", import.meta.url).href;

async function killedAtCommit(workspace, id, n) {
  const { ended } = start(workspace.place.dir, ["approve", id], {
    NODE_OPTIONS: `--import=${KILLER}`,
    DIE_AT_COMMIT: n,
  });
  expect((await ended).code).toBeNull();
}

test.each([
  ["the lease", 1, "pending", null],
  ["the journal", 2, "applied", "finished"],
  ["the write", 3, "applied", "finished"],
  ["the record", 4, "applied", null],
])("killed after %s, the next start loses nothing and writes nothing twice", async (_, n, status, recovery) => {
  const workspace = await observatory({ catalog: CATALOG });
  const { id, before, after } = await threeWrites(workspace);
  await killedAtCommit(workspace, id, n);
  const { value, err } = await cli(workspace.place.dir).json("proposals", id);
  expect([value.status, value.journal?.recovery ?? null, err.includes("Finished the interrupted write")]).toEqual([
    status,
    recovery,
    recovery !== null,
  ]);
  expect(await workspace.catalog.read()).toEqual(status === "applied" ? after : before);
  if (status === "pending") await approve(workspace, id);
  expect((await workspace.catalog.history(null, 99)).filter(({ reference }) => reference === id)).toHaveLength(3);
});

test("approving again finishes it too", async () => {
  const workspace = await observatory({ catalog: CATALOG });
  const { id } = await threeWrites(workspace);
  await killedAtCommit(workspace, id, 2);
  expect(await cli(workspace.place.dir).json("approve", id)).toMatchObject({ code: 0, value: { status: "applied" } });
});

test("two processes that approve at once write once", async () => {
  const workspace = await observatory({ catalog: CATALOG });
  const { id } = await threeWrites(workspace);
  const outcomes = await Promise.all([1, 2].map(() => spawnedCli(workspace.place.dir).run("approve", id)));
  expect(outcomes.map(({ code }) => code).sort()).toEqual([0, 1]);
});

describeWith(DATAHUB_MCP, "killed between two writes to DataHub", () => {
  const hub = useDataHub({ http: true });
  const writesTo = (text) =>
    hub.gms.calls.filter(({ writes, body }) => writes && JSON.stringify(body).includes(text)).length;

  /** The description and the document land, and the owner does not. */
  async function interrupted() {
    const workspace = await observatoryOnDataHub(hub, { catalog: CATALOG });
    const proposal = await threeWrites(workspace);
    expect(hub.gms.calls.filter(({ writes }) => writes)).toEqual([]);
    const { dir, env } = workspace.place;
    const { child, ended } = start(dir, ["approve", proposal.id], env);
    hub.gms.intercept = ({ writes, operation }) =>
      writes && /owner/i.test(operation) && child.kill("SIGKILL") ? "hang" : undefined;
    await ended;
    hub.gms.intercept = () => {};
    expect([(await workspace.proposals.get(proposal.id)).status, writesTo("By eye")]).toEqual(["approved", 1]);
    return { ...proposal, workspace, ...cli(dir, env) };
  }

  test("the next start finishes it", async () => {
    const { workspace, id, after, json } = await interrupted();
    expect((await json("proposals", id)).value).toMatchObject({ status: "applied", journal: { recovery: "finished" } });
    expect([await workspace.catalog.read(), writesTo("By eye"), hub.gms.documents().length]).toEqual([after, 1, 1]);
  });

  test("the next start undoes it where a target has changed, and keeps that change", async () => {
    const { workspace, id, before, json } = await interrupted();
    fieldIn(hub.gms, "exposures", "sky").edited = "Mine.";
    const { value, err } = await json("proposals", id);
    expect([value, err]).toMatchObject([
      { status: "stale", journal: { recovery: "undone" } },
      expect.stringContaining("Undid the interrupted write"),
    ]);
    expect(JSON.stringify(await workspace.catalog.read())).toBe(
      JSON.stringify(before).replace("The weather.", "Mine."),
    );
  });

  test("while DataHub is down it stays as it is, and a revert takes back the part that was written", async () => {
    const { workspace, id, before, json } = await interrupted();
    hub.gms.intercept = () => 400;
    expect(await json("proposals", id)).toMatchObject({
      code: 0,
      value: { status: "approved" },
      err: expect.stringContaining("could not be finished now"),
    });
    hub.gms.intercept = () => {};
    expect((await json("revert", id)).value).toMatchObject({ status: "reverted", journal: { recovery: "undone" } });
    expect(await workspace.catalog.read()).toEqual(before);
  });
});
