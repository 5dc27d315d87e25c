import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { catalogHealth, checkOverview, tableHealth } from "../../app/catalog/health.js";
import { logLimit } from "../../app/project/settings.js";
import { InputError, RefusedError } from "../../core/errors.js";
import { readExactPage, slicesOf } from "../../core/page.js";
import { LOGS, NO_LOGS } from "../../server/site.js";
import { openLog } from "../../upkeep/learn/history/log-file.js";
import { safeName, Upload } from "../uploads.js";
import { type Operation, operation } from "./operation.js";
import { page, start } from "./replies.js";
import * as shapes from "./shapes.js";

const tables = z.array(z.string()).max(1000).default([]).describe("Only these. By default, all");

export const CATALOG_OPERATIONS: readonly Operation[] = [
  operation({
    name: "listTables",
    route: "get /tables",
    summary: "The catalog's tables, each with its health",
    takes: { page, only: z.enum(["stale"]).optional() },
    reply: shapes.listOf(shapes.tableHealth),
    handle: async (workspace, _, input, site) => {
      const catalog = await site.catalogOf(workspace);
      const stale = input.only && (await checkOverview(workspace, catalog)).stale;
      const wanted = await readExactPage(
        input.page,
        slicesOf(catalog.tables.filter(({ name }) => stale?.has(name) ?? true)),
      );
      return { ...wanted, items: await catalogHealth(workspace, catalog, wanted.items) };
    },
  }),
  operation({
    name: "getTable",
    route: "get /tables/:id",
    summary:
      "A table's texts, what the last check found of them, and the questions that rest on it. Its id is its name",
    reply: shapes.tableDetails,
    handle: async (workspace, name, _, site) => tableHealth(workspace, name, await site.catalogOf(workspace)),
  }),
  operation({
    name: "checkCatalog",
    route: "post /catalog/check",
    scope: "run",
    status: 202,
    summary: "Hold what the catalog says against the data, and propose corrections",
    takes: { tables },
    reply: shapes.job,
    handle: (workspace, _, input) => start(workspace, { kind: "check-catalog", ...input }),
  }),
  operation({
    name: "learnCatalog",
    route: "post /catalog/learn",
    scope: "run",
    status: 202,
    summary: "Propose what the data and your SQL show, and the catalog does not say",
    takes: {
      tables,
      limit: z.int().min(1).max(1000).optional().describe("The most learned proposals that may wait. By default, 10"),
      logs: z
        .array(z.strictObject({ name: z.string().describe("Its ending gives the format"), content: z.string() }))
        .max(200)
        .default([])
        .describe("Query logs. They are deleted when the job ends"),
    },
    reply: shapes.job,
    handle: async (workspace, _, { logs: given, ...input }, site) => {
      if (given.length === 0) return start(workspace, { kind: "learn", ...input });
      if (!site.takesLogs) throw new RefusedError("logs_not_taken", NO_LOGS);
      const logs = given.map(({ name, content }) => ({ name: safeName(name), content }));
      const names = logs.map(({ name }) => name);
      if (new Set(names.map((name) => name.toLowerCase())).size < names.length)
        throw new InputError("invalid_request", "Two of the logs have the same name.");
      for (const log of logs) openLog(log, logLimit(workspace.settings));
      const { folder, path } = new Upload(site.folder(workspace.store.workspaceId), LOGS);
      try {
        await mkdir(folder, { recursive: true });
        for (const { name, content } of logs) await writeFile(join(folder, name), content);
        return await start(workspace, { kind: "learn", ...input, folder: path, names });
      } catch (error) {
        await rm(folder, { recursive: true, force: true });
        throw error;
      }
    },
  }),
];
