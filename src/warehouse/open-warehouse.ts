import { resolve } from "node:path";
import type { Dialect } from "../core/schema.js";
import { inScope, type Scope, withinScope } from "../core/scope.js";
import type { Environment } from "../io/command.js";
import type { Fence } from "../io/net/fence.js";
import type { FileSetup } from "./adapter.js";
import { guard } from "./guard.js";
import { FileWarehouse } from "./process/file-warehouse.js";
import { isServerUrl, parseAddress, serverAdapter } from "./server/address.js";
import { ServerWarehouse } from "./server/server-warehouse.js";
import { detectSource } from "./source.js";
import type { QueryLimits, Warehouse } from "./warehouse.js";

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
}

export function dialectOf(source: string, dir: string): Dialect {
  return (isServerUrl(source) ? serverAdapter(source) : detectSource(resolve(dir, source))).dialect;
}

/** Opens a path or a URL. Tables outside the scope are left out of its schema, and so of the catalog and of probes. */
export async function openWarehouse(source: string, options: WarehouseOptions): Promise<Warehouse> {
  const { dir, env, scope, fence, cacheDir, memoryMb, processes } = options;
  const dialect = dialectOf(source, dir);
  const whole = isServerUrl(source)
    ? new ServerWarehouse(parseAddress(source, dir, env, fence), await serverAdapter(source).driver(), processes, scope)
    : new FileWarehouse({ path: resolve(dir, source), cacheDir, memoryMb, scope }, processes);
  await whole.open();
  return {
    dialect,
    async query(sql, { seconds = options.seconds, rows = options.rows } = {}) {
      options.cancelled?.throwIfAborted();
      const result = guard(sql, dialect) ?? (await whole.query(sql, { seconds, rows }));
      return result.ok ? { ...result, sql } : result;
    },
    writeAccess: () => whole.writeAccess(),
    close: () => whole.close(),
    async schema() {
      const schema = await whole.schema();
      const outOfScope = schema.tables.filter(({ name }) => !inScope(scope, name, schema.defaultSchema));
      return { ...schema, tables: withinScope(scope, schema.tables, schema.defaultSchema), outOfScope };
    },
  };
}
