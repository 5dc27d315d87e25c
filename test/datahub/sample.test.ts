import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { withWorkspace } from "../../src/app/project/workspace.js";
import { approve } from "../../src/app/review/decide.js";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { findSample, prepareSample } from "../../src/app/samples/samples.js";
import { cli } from "../support/cli.js";
import { DATAHUB_MCP, NO_LOGS, useDataHub } from "../support/datahub.js";
import { datasetUrn, ingestCatalog, TOKEN } from "../support/gms.js";
import { describeWith } from "../support/needs.js";
import { openWorkspace } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

describeWith(DATAHUB_MCP, "the sample on DataHub", () => {
  const hub = useDataHub();

  test("reaches PASSED for a long fix, a fix with <> and a missing term", async () => {
    const sample = { dir: scratch(), env: {}, actor: "tester" };
    const { suite } = await prepareSample(sample, findSample());
    const urnOf = (table) => datasetUrn(`eu.gear.retail.${table}`, "snowflake");
    ingestCatalog(hub.gms, await withWorkspace(sample, ({ catalog }) => catalog.read()), urnOf);

    // In place of uv, which would download the server: it notes what was asked for, and starts the installed one.
    const dir = scratch({ "bin/uvx": `#!/bin/sh\necho "$@" > uvx.args\nenv > uvx.env\nexec ${DATAHUB_MCP.path}` });
    chmodSync(join(dir, "bin/uvx"), 0o755);
    const env = {
      ...NO_LOGS,
      PATH: `${join(dir, "bin")}:${process.env.PATH}`,
      DATAHUB_GMS_TOKEN: TOKEN,
      OTHER_API_KEY: "not-for-the-server",
    };
    const init = await cli(dir, env).run(
      "init",
      "--warehouse",
      join(sample.dir, "shop.duckdb"),
      "--datahub",
      hub.gms.url,
    );
    expect(init).toMatchObject({
      code: 0,
      err: expect.stringContaining("10 of the warehouse's 10 tables under snowflake eu.gear.retail (PROD)"),
    });
    const read = (name) => readFileSync(join(dir, name), "utf8");
    expect(read("uvx.args")).toMatch(/^mcp-server-datahub==\d+\.\d+\.\d+\n$/);
    expect(read("uvx.env")).toContain("DATAHUB_TELEMETRY_ENABLED=false");
    expect(read("uvx.env")).not.toContain("not-for-the-server");
    expect(read("metamend.yaml")).not.toContain(TOKEN);

    const workspace = await openWorkspace({ dir, env, actor: "tester" });
    const before = await runSuite(workspace, suite);
    const { proposals, undrafted } = await healRun(workspace);
    expect(undrafted).toMatchObject([{ rule: "catalog-drift", problem: expect.stringContaining("ingestion") }]);
    const applied = [];
    for (const { id } of proposals.filter(({ ask }) => !ask)) applied.push((await approve(workspace, id)).proposal);
    expect(applied.filter(({ proof }) => proof.outcome !== "PASSED")).toEqual([]);

    const status = applied.find(({ gap }) => gap.column === "status").changes[0];
    const original = hub.gms.state.get(urnOf("orders")).fields.find(({ path }) => path === "status").description;
    expect([status.kind, `${original} ${status.after}`.length > 120]).toEqual(["document", true]);
    const revenue = applied.find(({ gap }) => gap.term === "Net revenue");
    expect(revenue.changes).toMatchObject([
      { kind: "document", after: expect.stringContaining("<>"), ref: urnOf("orders") },
    ]);
    const after = await runSuite(workspace, suite);
    expect([before.heldOut.pass, after.heldOut.pass]).toEqual([1, 6]);
    const shown = (await cli(dir, env).run("proposals", revenue.id)).out;
    expect(shown).toContain(`linked to ${urnOf("orders")}`);
    expect(shown).toContain("cannot create a glossary term");
  });
});
