import type { Kysely } from "../kysely.js";
import { rewrite } from "./008-one-shape.js";

/** Nothing tells which connections an earlier run used, so it records none. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await rewrite(db, "runs", ["id"], ({ body }) => ({ body: JSON.stringify({ connections: {}, ...JSON.parse(body) }) }));
}
