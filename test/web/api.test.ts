import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { OPERATIONS } from "../../src/web/api/router.js";
import { apiClient, clientOf } from "../support/api.js";
import { CLEAR } from "../support/healing.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";

test("a token runs a suite, reads its results, and passes on decisions", async () => {
  const user = await (await openSite()).operator();
  const { call, finish, token } = await clientOf(user, "run", "decide");
  expect((await user.get("/account")).html).not.toContain(token);
  const saved = await call("/suites", { name: "Sky", questions: [{ question: "Old?" }] });
  expect(await call("/suites", { name: "Sky", questions: [CLEAR] })).toEqual({
    status: 201,
    body: { ...saved.body, questions: 1 },
  });
  const { run } = await finish(await call("/runs", { suite: "Sky", repeat: 2 }));
  expect((await call(`/runs/${run}`)).body).toMatchObject({
    status: "finished",
    repeat: 2,
    model: null,
    summary: { fail: 1 },
  });
  expect((await call(`/runs/${run}/results?verdict=fail`)).body).toMatchObject({
    more: false,
    items: [{ diagnosis: { fault: "catalog", gaps: [{ column: "sky" }, {}] } }],
  });
  expect(Object.keys((await call("/runs")).body.items[0])).not.toContain("source");

  const draft = async () => {
    await finish(await call(`/runs/${run}/heal`, {}));
    return (await call("/proposals?status=pending")).body.items.find(({ trial }) => trial);
  };
  const first = await draft();
  expect((await call(`/proposals/${first.id}/approve`, { digest: "0" })).status).toBe(409);
  const wording = "One of 'Clear', 'Hazy' or 'Cloudy'.";
  expect(
    (await call(`/proposals/${first.id}/reject`, { digest: first.digest, reason: "Wordy", wording })).body.status,
  ).toBe("rejected");
  const { id, digest } = await draft();
  await finish(await call(`/proposals/${id}/approve`, { digest }));
  expect((await call(`/proposals/${id}`)).body).toMatchObject({
    status: "applied",
    proof: { outcome: "PASSED" },
    decidedBy: "tester (token CI)",
  });
  expect(await call(`/proposals/${id}/approve`, { digest })).toMatchObject({
    status: 409,
    body: { error: { code: "proposal_not_pending" } },
  });

  for (const [path, body, status, message] of [
    ["/runs", "{", 400, "not JSON"],
    ["/runs", { suite: "Sky", repeats: 2 }, 400, "repeats"],
    ["/runs", { suite: "None" }, 404, "no such suite"],
    ["/runs?page=0", undefined, 400, '"page"'],
    ["/runs/%ZZ", undefined, 400, "cannot be read"],
    [
      "/suites",
      {
        name: "Twice",
        questions: [
          { id: "a", question: "A?" },
          { id: "a", question: "B?" },
        ],
      },
      400,
      "duplicate id",
    ],
    ["/nothing", undefined, 404, "no such route"],
  ])
    expect(await call(path, body), path).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(message) } },
    });
});

test("the OpenAPI document is valid, and has every route", async () => {
  const { body } = await apiClient((await openSite({ filled: false, jobs: false })).address).call("/openapi.json");
  expect(await new Validator().validate(structuredClone(body))).toEqual({ valid: true });
  expect(
    Object.values(body.paths)
      .flatMap(Object.values)
      .map(({ operationId }) => operationId)
      .sort(),
  ).toEqual(OPERATIONS.map(({ name }) => name).sort());
  expect(body.components.schemas.startRunRequest).toMatchObject({
    required: ["suite"],
    properties: { repeat: { default: 1 } },
  });
});

test("a run that an outage stopped is a failed job, and can be finished", async () => {
  let status = 401;
  const agent = await serve(() => ({ status, body: { sql: "SELECT 1" } }));
  const user = await (await openSite({ settings: { agent: { url: agent.url } } })).operator();
  const { call, finish } = await clientOf(user, "run");
  await call("/suites", { name: "One", questions: [{ question: "One?", rows: [[1]] }] });
  const job = await finish(await call("/runs", { suite: "One" }));
  expect(job).toMatchObject({ status: "failed", code: "run_stopped", notes: [expect.stringContaining("401")] });
  status = 200;
  expect(await finish(await call(`/runs/${job.run}/resume`, {}))).toMatchObject({
    status: "done",
    run: job.run,
    done: 1,
  });
});
