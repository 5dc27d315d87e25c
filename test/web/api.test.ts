import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { OPERATIONS } from "../../src/web/api/router.js";
import { apiClient } from "../support/api.js";
import { CLEAR } from "../support/healing.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED, tenant } from "../support/tenant.js";

async function clientOf(user, ...scopes) {
  const page = await user.submit("/account/tokens", {
    name: "CI",
    ...Object.fromEntries(scopes.map((scope) => [scope, "on"])),
  });
  const [token] = /mm_[\w-]+/.exec(page.html);
  return { token, ...apiClient(user.url, token) };
}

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

test("each route refuses no token, a cookie, a narrow token and another workspace's, and a token ends with its membership", async () => {
  const served = await openSite({ settings: { server: { ...LOOPBACK_ALLOWED.server, signUp: "open" } } });
  const own = await tenant(served, "apples", "orchard");
  const link = /value="http[^"]*(\/invitations\/[^"]+)"/.exec((await own.user.submit("/settings/invite")).html)[1];
  const reviewer = await clientOf(await served.stranger().signUp("friend@example.com", link), "run", "decide");
  const [reader, other] = [await clientOf(own.user), await clientOf(await served.operator(), "run", "decide")];
  for (const { method, path: pattern, scope, input } of OPERATIONS) {
    const path = pattern.replace(":id", own.ids[pattern.split("/")[1].slice(0, -1)]);
    const all = { digest: "0", reason: "No", suite: own.ids.suite, name: "Mine", questions: [{ question: "Mine?" }] };
    const body =
      method === "post" ? Object.fromEntries(Object.entries(all).filter(([field]) => field in input.shape)) : undefined;
    expect(
      [
        (await apiClient(served.address).call(path, body)).status,
        (await own.user.send(`/api/v1${path}`, { method })).status,
      ],
      path,
    ).toEqual([401, 401]);
    expect((await reader.call(path, body)).status, path).toBe(scope === "read" ? 200 : 403);
    if (scope === "run") expect((await reviewer.call(path, body)).status, path).toBe(403);
    const outside = await other.call(path, body);
    expect([outside.status === 404 || path === pattern, JSON.stringify(outside.body)], path).toEqual([
      true,
      expect.not.stringContaining("orchard"),
    ]);
  }
  await own.user.submit("/settings/remove", {
    account: /name="account" value="([^"]+)"/.exec((await own.user.get("/settings")).html)[1],
  });
  await own.user.submit("/account/tokens", {
    revoke: /name="revoke" value="([^"]+)"/.exec((await own.user.get("/account")).html)[1],
  });
  expect([(await reviewer.call("/runs")).status, (await reader.call("/runs")).status]).toEqual([401, 401]);
});

test("the OpenAPI document is valid, and has every route", async () => {
  const { body } = await apiClient((await openSite()).address).call("/openapi.json");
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
