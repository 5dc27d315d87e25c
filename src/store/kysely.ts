import { createRequire } from "node:module";

/** Kysely is 260 files, which Node loads in half the time as CommonJS. Every command pays for them. */
export const { Kysely, Migrator, PostgresDialect, SqliteDialect, sql }: typeof import("kysely") = createRequire(
  import.meta.url,
)("kysely");
export type Kysely<Tables> = import("kysely").Kysely<Tables>;
