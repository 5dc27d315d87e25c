import { randomBytes } from "node:crypto";
import { afterAll, beforeAll } from "vitest";
import { PASSWORD, POSTGRES, startPostgres } from "./databases.js";
import { describeWith } from "./needs.js";

export const KEY = "a key that every machine of the team shares";

/** One Postgres for a `describe` block. Each call of `env` gives the environment for an empty store in it. */
export function usePostgres() {
  const store = {
    env() {
      const url = store.server.url("postgres", `postgres:${encodeURIComponent(PASSWORD)}`);
      return { METAMEND_DATABASE_URL: `${url}?schema=s${randomBytes(4).toString("hex")}`, METAMEND_SECRET_KEY: KEY };
    },
  };
  beforeAll(async () => {
    store.server = await startPostgres();
  });
  afterAll(() => store.server?.stop());
  return store;
}

/** Describes the same tests on SQLite and on Postgres. */
export function onEachStore(body) {
  describeWith(undefined, "on SQLite", () => body(() => ({}), "SQLite"));
  describeWith(POSTGRES, "on Postgres", () => body(usePostgres().env, "Postgres"));
}
