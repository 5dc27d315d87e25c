import pLimit from "p-limit";
import { z } from "zod";
import { inSetup, LastingOutageError, OutageError, type Step } from "../../../core/errors.js";
import { fingerprint } from "../../../core/fingerprint.js";
import { count, oneLine, shorten } from "../../../core/prose.js";
import { postJson, showUrl } from "../../../io/net/http.js";
import { noReply } from "../../../io/net/no-reply.js";
import type { CheckResult, CheckResults } from "../../checks.js";
import { listOf, part, text } from "../../loose-shapes.js";
import type { McpClient, ServerOptions } from "../connection/mcp-client.js";
import { CHECK_ADDRESS } from "../connection/mcp-client.js";
import { tokenRefused } from "../connection/token.js";
import { urnId } from "../urns.js";
import { readAssertion } from "./assertion-demands.js";

const CLOUD_TOOL = "get_dataset_assertions";
const CLOUD_PAGE = 20;
const CALLS_AT_ONCE = 4;
const CONDITION = "operator parameters { value { value } minValue { value } maxValue { value } }";

/** Core cannot filter by status, so every assertion is read. */
const CORE_QUERY = `query MetamendAssertions($after: String) {
  scrollAcrossEntities(input: { types: [ASSERTION], query: "*", count: 100, scrollId: $after }) {
    nextScrollId
    searchResults { entity { ... on Assertion {
      urn
      status { removed }
      runEvents(status: COMPLETE, limit: 1) { runEvents {
        timestampMillis asserteeUrn result { type rowCount missingCount unexpectedCount }
      } }
      info {
        type description
        datasetAssertion { fields { path } aggregation nativeType logic ${CONDITION} }
        fieldAssertion {
          filter { sql }
          fieldValuesAssertion { field { path } transform { type } excludeNulls ${CONDITION} }
          fieldMetricAssertion { field { path } metric ${CONDITION} }
        }
        volumeAssertion { type filter { sql } rowCountTotal { ${CONDITION} } }
        freshnessAssertion { filter { sql } schedule { fixedInterval { unit multiple } } }
        sqlAssertion { type statement ${CONDITION} }
        schemaAssertion { compatibility fields { path nativeType } }
        customAssertion { type field { path } logic }
      }
    } } }
  }
}`;

const amount = z.number().nullish().catch(null);
const coreRun = z.object({
  timestampMillis: z.number(),
  asserteeUrn: text,
  result: part({ type: text, rowCount: amount, missingCount: amount, unexpectedCount: amount }),
});
const coreAssertion = part({
  urn: text,
  status: part({ removed: z.boolean().catch(false) }),
  runEvents: part({ runEvents: listOf(coreRun) }),
  info: z.record(z.string(), z.unknown()).catch({}),
});
const corePage = z.object({
  errors: listOf(z.object({ message: text })),
  data: part({
    scrollAcrossEntities: z
      .object({ nextScrollId: text, searchResults: z.array(z.object({ entity: coreAssertion })) })
      .nullish(),
  }),
});
const cloudRun = z.object({ timestampMillis: z.number(), resultType: text });
const described = z.object({ urn: text, type: text, description: text, definition: z.unknown().optional() });
const cloudAssertions = z.array(described.extend({ runHistory: listOf(cloudRun) })).default([]);
const cloudPage = z.object({ data: z.object({ total: z.number().catch(0), assertions: cloudAssertions }) });

/** An assertion with its latest run. */
type Latest = z.infer<typeof described> & z.infer<typeof cloudRun> & { dataset: string; message: string };

export interface AssertionAccess extends ServerOptions {
  /** Where the MCP server was not started by Metamend, GMS's address may be unknown. */
  readonly gms: URL | undefined;
}

/** The latest run of each assertion on these datasets. `tables` has each one's name in the catalog, by its URN. */
export async function readAssertions(
  client: McpClient,
  access: AssertionAccess,
  tables: ReadonlyMap<string, string>,
): Promise<CheckResults> {
  const turn = pLimit(CALLS_AT_ONCE);
  const all = (await client.offers(CLOUD_TOOL))
    ? (await Promise.all([...tables.keys()].map((urn) => turn(() => fromCloud(client, urn))))).flat()
    : await fromCore(client, access);
  const results = all.flatMap((latest) => {
    const table = tables.get(latest.dataset);
    return table === undefined || latest.resultType === "INIT" ? [] : resultOf(latest, table);
  });
  const elsewhere = all.filter(({ dataset, resultType }) => resultType === "FAILURE" && !tables.has(dataset)).length;
  const notes = elsewhere > 0 ? [`Left out ${count(elsewhere, "failing assertion")} outside this warehouse.`] : [];
  return { results, notes };
}

function resultOf({ urn, type, description, definition, dataset, ...run }: Latest, table: string): CheckResult {
  const check = readAssertion(type, definition);
  return {
    ...check,
    key: urn,
    source: "datahub",
    definition: fingerprint(check),
    name: shorten(oneLine(description), 120) || urnId(urn),
    table,
    urn: dataset,
    outcome: run.resultType === "SUCCESS" ? "pass" : run.resultType === "FAILURE" ? "fail" : "error",
    at: new Date(run.timestampMillis).toISOString(),
    message: run.message,
  };
}

async function fromCloud(client: McpClient, dataset: string): Promise<Latest[]> {
  const found: Latest[] = [];
  for (let start = 0, total = 1; start < total; ) {
    const { data } = await client.call(CLOUD_TOOL, { urn: dataset, start, count: CLOUD_PAGE }, cloudPage);
    for (const { runHistory, ...assertion } of data.assertions)
      if (runHistory[0]) found.push({ ...assertion, ...runHistory[0], dataset, message: "" });
    // The server cuts a page to its token budget.
    start += data.assertions.length || CLOUD_PAGE;
    total = data.total;
  }
  return found;
}

async function fromCore(client: McpClient, access: AssertionAccess): Promise<Latest[]> {
  const found: Latest[] = [];
  const seen = new Set<string>();
  for (let after = ""; !seen.has(after); ) {
    seen.add(after);
    const page = await askCore(client, access, after);
    for (const { urn, status, runEvents, info } of page.searchResults.map(({ entity }) => entity)) {
      const [run] = runEvents.runEvents;
      if (!run || status.removed) continue;
      const { type: resultType, unexpectedCount: unexpected, missingCount: missing, rowCount: rows } = run.result;
      const counts = Object.entries({ unexpected, missing, rows }).filter(([, n]) => typeof n === "number");
      found.push({
        ...described.parse({ ...info, urn }),
        resultType,
        definition: Object.entries(info).find(([key, value]) => key.endsWith("Assertion") && value)?.[1],
        dataset: run.asserteeUrn,
        timestampMillis: run.timestampMillis,
        message: counts.map(([name, n]) => `${name}: ${n}`).join(", "),
      });
    }
    after = page.nextScrollId;
  }
  return found;
}

/** The one place where Metamend goes past the MCP server, which has no such tool on Core. It only reads. */
async function askCore(client: McpClient, { gms, token, callSeconds, fence, env }: AssertionAccess, after: string) {
  if (!gms) {
    const step = inSetup(
      "On DataHub Core, set datahub.gms to GMS's address. On Cloud, start the server with DATA_QUALITY_TOOLS_ENABLED=true.",
      "On DataHub Core, reach it through GMS under Settings. On Cloud, ask whoever runs that server for DATA_QUALITY_TOOLS_ENABLED=true.",
    );
    throw new LastingOutageError("datahub_no_assertions", `DataHub's MCP server has no ${CLOUD_TOOL} tool.`, step);
  }
  const url = new URL(`${gms.href.replace(/\/$/, "")}/api/graphql`);
  const headers = { ...(token && { authorization: `Bearer ${token}` }) };
  const failure = `DataHub at ${showUrl(gms)} did not list its assertions`;
  const fail = (problem: string, step?: Step): OutageError =>
    new OutageError("datahub_unavailable", `${failure}: ${client.quote(problem)}`, step);
  const request = { query: CORE_QUERY, variables: { after: after || null } };
  const { status, body } = await postJson(url, request, { headers, timeoutSeconds: callSeconds, fence }).catch(
    (error: unknown) => {
      const { cause, step } = noReply(error, callSeconds, CHECK_ADDRESS);
      throw fail(cause, step);
    },
  );
  if (status === 401 || status === 403) throw tokenRefused(token, env);
  let reply: z.infer<typeof corePage>;
  try {
    reply = corePage.parse(JSON.parse(body));
  } catch {
    throw fail(`HTTP ${status}, and no GraphQL reply.`);
  }
  // A page with errors may lack the very assertion that fails.
  if (reply.errors[0] || !reply.data.scrollAcrossEntities) throw fail(reply.errors[0]?.message ?? `HTTP ${status}.`);
  return reply.data.scrollAcrossEntities;
}
