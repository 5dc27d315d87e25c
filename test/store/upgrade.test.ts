import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { observatoryFolder } from "../support/observatory.js";

test("a state from release 0.1 opens whole, and its work can be finished", async () => {
  const dir = await observatoryFolder({ "metamend.yaml": "warehouse: log.db" });
  mkdirSync(join(dir, ".metamend"));
  const dump = readFileSync(new URL("releases/0.1.sql", import.meta.url), "utf8");
  new Database(join(dir, ".metamend", "state.db")).exec(dump).close();
  const { run, json } = cli(dir);

  const { value: last } = await json("runs", "last");
  expect(last.summary).toEqual({ pass: 0, fail: 4, unjudged: 0, error: 0 });
  expect(last.results[0]).toMatchObject({ difference: null, diagnosis: { fault: "catalog", cause: null } });
  expect((await run("runs", "last", "sky")).out).toContain("exposures.sky");
  const { value: proposals } = await json("proposals");
  expect(proposals.map(({ status }) => status)).toEqual(["applied", "rejected", "pending"]);
  expect((await run("proposals", proposals[0].id)).out).toContain("PASSED");
  expect((await json("approve", proposals[2].id)).value.proof.outcome).toBe("PASSED");

  expect((await json("memory")).value.entries).toMatchObject([
    { kind: "rejection", status: "active", proposal: proposals[1].id },
  ]);
  expect((await json("audit", proposals[1].id)).value).toMatchObject([
    { action: "rejected", detail: proposals[1].reason },
  ]);
  expect((await json("revert", proposals[0].id)).value.status).toBe("reverted");
  expect((await json("catalog", "show")).out).not.toContain(proposals[0].changes[0].after);
});
