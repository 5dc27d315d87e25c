import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/store.js";
import { scratch, scratchFile } from "../support/scratch.js";

test("a failed transaction leaves nothing, and the rest survives reopening", async () => {
  const path = join(scratch(), "state.db");
  const store = await openStore(path, "w");
  await store.takeNumbers(5);
  await expect(
    store.transaction((inside) => inside.takeNumbers(100).then(() => Promise.reject(new Error("no")))),
  ).rejects.toThrow("no");
  await store.close();
  const again = await openStore(path, "w");
  expect(await again.takeNumbers(1)).toBe(6);
  await again.close();
});

test("a state from a newer release is refused", async () => {
  const path = join(scratch(), "state.db");
  await (await openStore(path, "w")).close();
  new Database(path).exec("INSERT INTO kysely_migration VALUES ('999-future', '2030-01-01')").close();
  await expect(openStore(path, "w")).rejects.toThrow("written by a newer Metamend");
});

test("a damaged state is named", async () => {
  await expect(openStore(scratchFile("state.db", "not a database at all"), "w")).rejects.toThrow(
    /state.db cannot be used/,
  );
});
