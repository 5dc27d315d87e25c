import { cpSync } from "node:fs";
import Database from "better-sqlite3";
import { sql } from "kysely";
import { afterEach, describe, expect, test, vi } from "vitest";
import { withWorkspace } from "../../src/app/project/workspace.js";
import { approve, recover, revert } from "../../src/app/review/decide.js";
import { auditLog } from "../../src/app/review/memory.js";
import { McpClient } from "../../src/catalog/datahub/connection/mcp-client.js";
import { OutageError } from "../../src/core/errors.js";
import { CATALOG, threeWrites } from "../support/applying.js";
import { DATAHUB_MCP, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { describeWith } from "../support/needs.js";
import { observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const SLOW = 600_000;

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/**
 * Counts the store's statements that fit `statements`, and the calls to DataHub, and fails the Nth. With `landed`, only
 * those that make a change last are counted, and the Nth takes effect before it fails. `writes` lists all that got through.
 */
function failAt(n, { landed, statements }) {
  const fault = { hit: false, writes: [] };
  let left = n;
  const strikes = (name, { writes, lasting = writes, counts = true }) => {
    const struck = counts && (lasting || !landed) && --left === 0;
    if (writes && (landed || !struck)) fault.writes.push(name);
    return struck;
  };
  const strike = () => {
    fault.hit = true;
    throw new OutageError("injected", "Injected.");
  };
  const { prepare } = Database.prototype;
  vi.spyOn(Database.prototype, "prepare").mockImplementation(function (sql) {
    const statement = prepare.call(this, sql);
    const writes = /^(insert|update|delete|commit)/.test(sql);
    const lasting = sql === "commit" || (writes && !this.inTransaction);
    if (!strikes(sql, { writes, lasting, counts: statements(sql, lasting) })) return statement;
    if (!landed) strike();
    const run = (values) => strike(statement[statement.reader ? "all" : "run"](values));
    return { reader: statement.reader, all: run, run };
  });
  const { call } = McpClient.prototype;
  vi.spyOn(McpClient.prototype, "call").mockImplementation(async function (tool, ...rest) {
    if (!strikes(tool, { writes: /^(update|save|add|remove)_/.test(tool) })) return call.call(this, tool, ...rest);
    return strike(landed && (await call.call(this, tool, ...rest)));
  });
  return fault;
}

/** For every N: from the same state, fails the Nth call of `act`, starts again, and hands that start to `check`. */
async function sweep(workspace, gms, faults, act, check) {
  await sql`PRAGMA wal_checkpoint(TRUNCATE)`.execute(workspace.store.db);
  const hub = structuredClone(gms?.state);
  const checked = new Set();
  for (let n = 1; ; n++) {
    const place = { ...workspace.place, dir: scratch() };
    cpSync(workspace.place.dir, place.dir, { recursive: true, filter: (path) => !/-(wal|shm)$/.test(path) });
    if (gms) gms.state = structuredClone(hub);
    const fault = await withWorkspace(place, async (failing) => {
      const armed = failAt(n, faults);
      await act(failing).catch((error) => expect(armed.hit, error.stack).toBe(true));
      vi.restoreAllMocks();
      return armed;
    });
    // The same writes leave the same state, whichever read failed after them.
    if (!checked.has(fault.writes.join())) {
      checked.add(fault.writes.join());
      // Long enough for a lease to run out, and for a document that was never saved to be given up on.
      vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 11 * 60_000 });
      await withWorkspace(place, async (next) => check(next, await recover(next), `call ${n}`));
      vi.useRealTimers();
    }
    if (!fault.hit) return n - 1;
  }
}

function sweeps(open, hub) {
  // The embedded catalog's sweep fails every statement. DataHub's adds those that fall between its own calls and last.
  const [ofApply, ofRevert] = hub ? [(_, lasting) => lasting, () => false] : [() => true, () => true];
  const actions = async (workspace, id) => (await auditLog(workspace, id, 99)).map(({ action }) => action).reverse();

  describe.each([
    ["before it lands", false],
    ["after it lands", true],
  ])("a call that fails %s", (_, landed) => {
    test("leaves an apply whole or not begun, after the next start", { timeout: SLOW }, async () => {
      const workspace = await open();
      const { id, before, after } = await threeWrites(workspace);
      const endings = new Set();
      const swept = await sweep(
        workspace,
        hub?.gms,
        { landed, statements: ofApply },
        (failing) => approve(failing, id),
        async (next, recovered, at) => {
          const { status, journal } = await next.proposals.get(id);
          endings.add(`${status} ${journal?.recovery ?? ""}`.trim());
          expect(journal?.recovery === "finished", at).toBe(recovered.length === 1);
          expect(await next.catalog.read(), at).toEqual(status === "applied" ? after : before);
          expect(await actions(next, id), at).toEqual(
            status === "applied" ? ["drafted", "approved", "applied"] : ["drafted"],
          );
          const written = hub
            ? hub.gms.documents()
            : (await next.catalog.history("bands", 9)).filter(({ reference }) => reference === id);
          expect(written.length, at).toBe(Number(status === "applied"));
        },
      );
      expect([...endings].sort()).toEqual(["applied", "applied finished", "pending"]);
      expect(swept).toBeGreaterThan(landed ? 4 : 20);
    });

    test("leaves a revert whole or not begun, after the next start", { timeout: SLOW }, async () => {
      const workspace = await open();
      const { id, before, after } = await threeWrites(workspace);
      await approve(workspace, id);
      const swept = await sweep(
        workspace,
        hub?.gms,
        { landed, statements: ofRevert },
        (failing) => revert(failing, id),
        async (next, _, at) => {
          const { status } = await next.proposals.get(id);
          expect([status, await next.catalog.read()], at).toEqual(
            status === "applied" ? [status, after] : ["reverted", before],
          );
        },
      );
      expect(swept).toBeGreaterThan(2);
    });
  });
}

describe("the embedded catalog", () => sweeps(() => observatory({ catalog: CATALOG })));

describeWith(DATAHUB_MCP, "DataHub's MCP server", () => {
  const hub = useDataHub({ http: true });
  sweeps(() => observatoryOnDataHub(hub, { catalog: CATALOG }), hub);
});
