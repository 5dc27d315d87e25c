import { expect, test } from "vitest";
import { tokenFromEnvironment } from "../../src/catalog/datahub/connection/token.js";
import { TOKEN } from "../support/gms.js";
import { openWorkspace } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";

const tokensAt = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];
const catalogAt = async (datahub, env) => {
  const dir = scratch({ "metamend.yaml": JSON.stringify({ datahub: { ...datahub, platform: "sqlite" } }) });
  return (await openWorkspace({ dir, env: { DATAHUB_GMS_TOKEN: TOKEN, ...env }, actor: "tester" })).catalog;
};

test.each([
  [undefined, TOKEN],
  ["https://hub.test/api/gms/", TOKEN],
  ["https://HUB.test:443", TOKEN],
  ["https://staging.hub.test/api/gms", undefined],
  ["https://hub.test:8443/api/gms", undefined],
  ["http://hub.test/api/gms", undefined],
  ["elsewhere", undefined],
])("beside a DATAHUB_GMS_URL of %s, the token for hub.test is %s", (DATAHUB_GMS_URL, token) => {
  const env = { DATAHUB_GMS_URL, DATAHUB_GMS_TOKEN: TOKEN };
  expect(tokenFromEnvironment(env, new URL("https://hub.test/api/gms"))).toBe(token);
});

test("a token that is for another GMS is kept back with the reason, unless the settings name it", async () => {
  const server = await serve(() => ({ status: 401, body: "" }));
  const [datahub, env] = [{ mcp: server.url, gms: server.url }, { DATAHUB_GMS_URL: "https://hub.test" }];
  await expect((await catalogAt(datahub, env)).read()).rejects.toThrow("DATAHUB_GMS_URL names another address");
  expect(tokensAt(server)).toEqual([undefined]);
  await expect((await catalogAt({ ...datahub, token: TOKEN }, env)).read()).rejects.toThrow("refused the token");
});

test("a redirect does not carry the token to another address", async () => {
  const other = await serve(() => ({ status: 401, body: "" }));
  const named = await serve(() => ({ status: 307, headers: { location: other.url }, body: "" }));
  await expect((await catalogAt({ mcp: named.url })).read()).rejects.toThrow(/DataHub/);
  expect([tokensAt(named), tokensAt(other).filter(Boolean)]).toEqual([[`Bearer ${TOKEN}`], []]);
});
