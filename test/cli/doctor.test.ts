import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { openai } from "../support/fake-models.js";
import { observatory } from "../support/observatory.js";
import { serve } from "../support/server.js";

const statuses = ({ value }) => Object.fromEntries(value.checks.map(({ name, status }) => [name, status]));

test("drift is a warning with a next step, and a working model passes", async () => {
  const { url } = await serve(() => openai.reply({ sql: "SELECT COUNT(*) FROM bands" }));
  const { place } = await observatory({
    later: "ALTER TABLE domes RENAME COLUMN site TO place",
    settings: { model: openai.spec },
  });
  const result = await cli(place.dir, openai.env(url, "key")).json("doctor");
  expect([result.code, statuses(result)]).toEqual([
    0,
    { warehouse: "ok", catalog: "ok", "write access": "ok", match: "warn", privacy: "ok", model: "ok" },
  ]);
  expect(result.value.checks[3]).toMatchObject({
    message: expect.stringMatching(/warehouse: domes.place.*catalog: domes.site/),
    next: expect.stringContaining("catalog sync"),
  });
});

test("each failure is reported with a next step, and the other checks still run", async () => {
  const { url } = await serve(() => ({ status: 401, body: { error: "No." } }));
  const { place } = await observatory({ settings: { model: openai.spec } });
  const { json } = cli(place.dir, openai.env(url, "key"));
  expect((await json("doctor")).code).toBe(3);
  rmSync(join(place.dir, "log.db"));
  const result = await json("doctor");
  expect([result.code, statuses(result)]).toEqual([
    2,
    { warehouse: "fail", catalog: "ok", "write access": "ok", match: "skipped", privacy: "skipped", model: "fail" },
  ]);
  expect(result.value.checks.filter(({ status, next }) => status === "fail" && !next)).toEqual([]);
});
