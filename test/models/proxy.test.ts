import { execFileSync } from "node:child_process";
import dns from "node:dns";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { syncBuiltinESMExports } from "node:module";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Fence } from "../../src/io/net/fence.js";
import { postJson } from "../../src/io/net/http.js";
import { proxyFor } from "../../src/io/net/proxy.js";
import { cli } from "../support/cli.js";
import { gemini, openai } from "../support/fake-models.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";

const QUESTION = { question: "How many domes?", sql: "SELECT 3" };
const LOGIN = `Basic ${Buffer.from("owl:p@ss word").toString("base64")}`;

async function listen(server) {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

/** Every tunnel that it opens leads to this port on loopback. */
async function tunnelTo(port) {
  const asked = [];
  const server = createServer().on("connect", ({ url, headers }, client) => {
    asked.push({ url, headers });
    if (headers["proxy-authorization"] !== LOGIN) return client.end("HTTP/1.1 407 Who\r\n\r\n");
    const far = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client
      .on("error", () => {})
      .pipe(far.on("error", () => {}))
      .pipe(client);
  });
  return { asked, at: `127.0.0.1:${await listen(server)}` };
}

/** Every name is on loopback, and no resolver is asked. */
function resolveToLoopback() {
  const spy = vi.spyOn(dns, "lookup").mockImplementation((...args) => {
    const found = args[1].all ? [{ address: "127.0.0.1", family: 4 }] : "127.0.0.1";
    process.nextTick(args.at(-1), null, found, 4);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

// A pure function: nothing connects to any of these.
test.each([
  ["https://llm.corp.test", "", true],
  ["https://llm.corp.test", "*", false],
  ["https://llm.corp.test", "other.test, CORP.test", false],
  ["https://llm.corp.test", ".corp.test", false],
  ["https://llm.corp.test", "*.corp.test", false],
  ["https://notcorp.test", "corp.test,", true],
  ["https://llm.corp.test", "corp.test:443", false],
  ["https://llm.corp.test:8443", "corp.test:443", true],
  ["https://10.1.2.3", "10.1.0.0/16", false],
  ["https://10.2.2.3", "10.1.0.0/16", true],
  ["https://[fd00::1]", "fd00::1", false],
  ["https://[fd00::1]:8443", "[fd00::1]:8443", false],
  ["https://localhost:11434", "", false],
  ["https://127.0.0.1", "", false],
  ["https://[::1]", "", false],
  ["http://llm.corp.test", "", false],
])("with HTTPS_PROXY, %s and the NO_PROXY %j: %s", (url, NO_PROXY, proxied) => {
  for (const env of [
    { HTTPS_PROXY: "http://proxy.test:3128", NO_PROXY },
    { https_proxy: "proxy.test:3128", no_proxy: NO_PROXY },
  ])
    expect(proxyFor(new URL(url), env) !== undefined).toBe(proxied);
});

test("a proxy of another kind is refused by its variable's name", () => {
  expect(() => proxyFor(new URL("https://a.test"), { HTTPS_PROXY: "socks5://b.test" })).toThrow("HTTPS_PROXY must be");
});

test("HTTPS is tunnelled, with the proxy's login, and the server's certificate is checked", async () => {
  const keys = scratch();
  const subject = "-subj /CN=llm.test -addext subjectAltName=DNS:llm.test";
  const line = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert ${subject}`;
  execFileSync("openssl", line.split(" "), { cwd: keys, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(keys, name)));
  const seen = [];
  const model = createSecureServer({ key, cert }, ({ headers }, response) => {
    seen.push(headers);
    response.end(JSON.stringify(gemini.reply({ sql: "SELECT 3" }).body));
  });
  const proxy = await tunnelTo(await listen(model));
  const HTTPS_PROXY = `http://owl:p%40ss%20word@${proxy.at}`;
  const post = (env) => postJson(new URL("https://llm.test"), {}, { headers: {}, timeoutSeconds: 20, env });
  await expect(post({ HTTPS_PROXY })).rejects.toThrow(/self.signed/);
  await expect(post({ HTTPS_PROXY: `http://owl:wrong@${proxy.at}` })).rejects.toThrow(
    new Error(`HTTP 407, through the proxy ${proxy.at} (HTTPS_PROXY)`),
  );

  // Only a new process can be given an authority to trust.
  const env = { ...gemini.env("https://llm.test", "the-key"), HTTPS_PROXY, NODE_EXTRA_CA_CERTS: join(keys, "cert") };
  const { value } = await cli((await observatory()).place.dir, env).json("ask", "How many?", "--model", gemini.spec);
  expect(JSON.stringify(value)).toContain('"sql":"SELECT 3"');
  expect(seen).toEqual([expect.objectContaining({ host: "llm.test", "x-goog-api-key": "the-key" })]);
  expect([seen[0]["proxy-authorization"], proxy.asked.at(-1).url]).toEqual([undefined, "llm.test:443"]);
  expect(JSON.stringify(proxy.asked)).not.toContain("the-key");
});

test("a model and an agent go through HTTP_PROXY", async () => {
  const proxy = await serve(({ url }) =>
    url.includes("llm.test") ? openai.reply({ sql: "SELECT 3" }) : { body: { sql: "SELECT 3" } },
  );
  const env = { ...openai.env("http://llm.test", ""), HTTP_PROXY: proxy.url };
  const workspace = await observatory({ env });
  for (const choice of [{ model: openai.spec }, { agent: "http://agent.test:81/sql" }])
    expect((await runQuestions(workspace, [QUESTION], choice)).results[0].sql).toBe("SELECT 3");
  expect(proxy.requests.map(({ url, headers }) => [url, headers.host])).toEqual([
    ["http://llm.test:80/v1/chat/completions", "llm.test"],
    ["http://agent.test:81/sql", "agent.test:81"],
  ]);
});

test("behind a fence, a proxy is told only an allowed name or a checked address", async () => {
  resolveToLoopback();
  const proxy = await serve(() => ({ body: {} }));
  const env = { HTTP_PROXY: proxy.url };
  const post = (rules) =>
    postJson(new URL("http://agent.test/"), {}, { headers: {}, timeoutSeconds: 20, env, fence: new Fence(rules) });
  await expect(post(["public"])).rejects.toThrow("does not connect to agent.test");
  await post(["agent.test"]);
  await post(["127.0.0.0/8"]);
  expect(proxy.requests.map(({ url, headers }) => [url, headers.host])).toEqual([
    ["http://agent.test:80/", "agent.test"],
    ["http://127.0.0.1:80/", "agent.test"],
  ]);
});

test("a web user's calls take the operator's proxy, and Gemini too is within the fence", async () => {
  resolveToLoopback();
  const proxy = await serve(() => ({ body: { sql: "SELECT 1" } }));
  const { inSample } = await openSite({
    env: { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url },
    settings: { server: { hosts: ["agent.test"] }, limits: { modelRetries: 0 } },
  });
  const user = await inSample("owl@example.com");
  await user.submit("/settings/agent", { endpoint: "http://agent.test/" });
  const page = await user.submit("/settings/model", { provider: "gemini", name: "m", key: "k" });
  expect([page.text.includes("does not connect to"), proxy.requests.length]).toEqual([true, 1]);
});
