import { resolve } from "node:path";
import { type Audience, MetamendError, pastLimit, withStep } from "../core/errors.js";
import { count } from "../core/prose.js";
import type { Dialect } from "../core/schema.js";
import { inScope, isWhole, type Scope, withinScope } from "../core/scope.js";
import type { Environment } from "../io/command.js";
import type { Fence } from "../io/net/fence.js";
import type { FileSetup } from "./adapter.js";
import { guard } from "./guard.js";
import { FileWarehouse } from "./process/file-warehouse.js";
import { isServerUrl, parseAddress, serverAdapter } from "./server/address.js";
import { ServerWarehouse } from "./server/server-warehouse.js";
import { detectSource } from "./source.js";
import type { QueryFailure, QueryLimits, Warehouse } from "./warehouse.js";

export interface WarehouseOptions extends QueryLimits, Pick<FileSetup, "cacheDir" | "memoryMb"> {
  /** How many queries may run at once. */
  readonly processes: number;
  /** Where relative paths start. */
  readonly dir: string;
  readonly env: Environment;
  readonly scope: Scope;
  readonly fence?: Fence | undefined;
  /** Once it aborts, each further query throws its reason. */
  readonly cancelled?: AbortSignal | undefined;
  /** Who will read why a query gave no whole result. */
  readonly audience?: Audience;
}

const LIMITS: Partial<Record<QueryFailure["kind"], string>> = { timeout: "querySeconds", memory: "queryMegabytes" };

export function dialectOf(source: string, dir: string): Dialect {
  return (isServerUrl(source) ? serverAdapter(source) : detectSource(resolve(dir, source))).dialect;
}

/** Opens a path or a URL. Tables outside the scope are left out of its schema, and so of the catalog and of probes. */
export async function openWarehouse(source: string, options: WarehouseOptions): Promise<Warehouse> {
  const { dir, env, scope, fence, cacheDir, memoryMb, processes, audience } = options;
  const dialect = dialectOf(source, dir);
  const whole = isServerUrl(source)
    ? new ServerWarehouse(parseAddress(source, dir, env, fence), await serverAdapter(source).driver(), processes, scope)
    : new FileWarehouse({ path: resolve(dir, source), cacheDir, memoryMb, scope }, processes);
  const worded = (error: unknown): never => {
    throw error instanceof MetamendError ? error.wordedFor(audience) : error;
  };
  const past = (problem: string, limit: string | undefined): string =>
    withStep(problem, limit === undefined ? undefined : pastLimit(limit), audience);
  await whole.open().catch(worded);
  return {
    dialect,
    async query(sql, { seconds = options.seconds, rows = options.rows } = {}) {
      options.cancelled?.throwIfAborted();
      const result = guard(sql, dialect) ?? (await whole.query(sql, { seconds, rows }).catch(worded));
      if (!result.ok) return { ...result, message: past(result.message, LIMITS[result.kind]) };
      const cut = result.truncated && { cut: past(`The result was cut at ${count(rows, "row")}.`, "queryRows") };
      return { ...result, ...cut, sql };
    },
    writeAccess: () => whole.writeAccess(),
    commentScript: (comments) => whole.commentScript(comments).catch(worded),
    close: () => whole.close(),
    async schema() {
      const schema = await whole.schema().catch(worded);
      if (isWhole(scope)) return { ...schema, outOfScope: [] };
      const outOfScope = schema.tables.filter(({ name }) => !inScope(scope, name, schema.defaultSchema));
      return { ...schema, tables: withinScope(scope, schema.tables, schema.defaultSchema), outOfScope };
    },
  };
}
