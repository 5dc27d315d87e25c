import { resolve } from "node:path";
import type { Dialect } from "../core/schema.js";
import { inScope, type Scope, withinScope } from "../core/scope.js";
import type { Environment } from "../io/command.js";
import type { Fence } from "../io/net/fence.js";
import { FileWarehouse, type FileWarehouseOptions } from "./process/file-warehouse.js";
import { isServerUrl, parseAddress } from "./server/address.js";
import { ServerWarehouse } from "./server/server-warehouse.js";
import { detectSource } from "./source.js";
import type { Warehouse } from "./warehouse.js";

export interface WarehouseOptions extends FileWarehouseOptions {
  /** Where relative paths start. */
  readonly dir: string;
  readonly env: Environment;
  readonly scope: Scope;
  readonly fence?: Fence | undefined;
}

export function dialectOf(source: string, dir: string): Dialect {
  if (isServerUrl(source)) return /^p/i.test(source) ? "postgres" : "mysql";
  return detectSource(resolve(dir, source)).engine === "sqlite" ? "sqlite" : "duckdb";
}

/** Opens a path or a URL. Tables outside the scope are left out of its schema, and so of the catalog and of probes. */
export async function openWarehouse(source: string, options: WarehouseOptions): Promise<Warehouse> {
  const { dir, env, scope, processes: connections } = options;
  const otherSchemas = scope.schemas.include.length > 0;
  const whole: Warehouse = isServerUrl(source)
    ? await ServerWarehouse.open(parseAddress(source, dir, env, options.fence), {
        ...options,
        connections,
        otherSchemas,
      })
    : await FileWarehouse.open(resolve(dir, source), options);
  return {
    dialect: whole.dialect,
    query: (sql, limits) => whole.query(sql, limits).then((result) => (result.ok ? { ...result, sql } : result)),
    writeAccess: () => whole.writeAccess(),
    close: () => whole.close(),
    async schema() {
      const schema = await whole.schema();
      const outOfScope = schema.tables.filter(({ name }) => !inScope(scope, name, schema.defaultSchema));
      return { ...schema, tables: withinScope(scope, schema.tables, schema.defaultSchema), outOfScope };
    },
  };
}
