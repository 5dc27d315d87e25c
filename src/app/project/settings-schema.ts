import { z } from "zod";
import { replyPath } from "../../agent/template/reply-path.js";
import { requestTemplate } from "../../agent/template/request-template.js";
import { isRecord } from "../../core/collections.js";
import { STACKS } from "../../incidents/choices.js";
import { MODEL_FORMS, MODEL_SPEC } from "../../models/spec.js";

// The table in docs/settings.md is made from these descriptions and defaults. `unset` words a default that is decided elsewhere.

/** Node's timers overflow after about 24 days. */
const MAX_SECONDS = 86_400;

/** YAML's integers are read as bigints, and a variable gives text. */
const numeric = (check: z.ZodNumber) =>
  z.preprocess(
    (value) =>
      typeof value === "bigint" || (typeof value === "string" && /^[\d.]+$/.test(value)) ? Number(value) : value,
    check,
  );
const atLeast = (least: number) => numeric(z.int("expected a whole number").min(least, `expected ${least} or more`));
const whole = (standard: number, least = 1) => atLeast(least).default(standard);
const number = z.number("expected a number");
const span = z.number("expected a number of seconds").max(MAX_SECONDS, `expected at most ${MAX_SECONDS}`);
const seconds = (standard: number) => numeric(span.positive("expected more than 0")).default(standard);
const flag = z.boolean("expected true or false").default(false);
const text = z.string("expected text").trim().min(1, "it is empty");
const list = z.array(text, "expected a list").default([]);

/** The names of all settings, among which a misspelt one is looked for. */
export const known: string[] = [];
function section<Shape extends z.ZodRawShape>(shape: Shape) {
  known.push(...Object.keys(shape));
  return z.strictObject(shape);
}

const place = replyPath.optional();
const reply = section({
  sql: place,
  clarify: place,
  steps: place,
  usage: place,
  confidence: place,
  assumptions: place,
  context: place,
});
const agent = section({
  url: text.optional().describe("The address of your own agent"),
  command: text.optional().describe("A command that is your agent"),
  version: z.coerce.string().trim().optional().describe("Names your agent's build, for `--changed`"),
  liveCatalog: flag.describe("Your agent reads the live catalog, so drafts get no trial"),
  indexSeconds: numeric(span.min(0, "expected 0 or more"))
    .default(60)
    .describe("How long such an agent's proof waits after a write"),
  headers: z
    .record(z.string(), z.union([z.string(), z.bigint().transform(String)], "expected text"))
    .default({})
    .describe("Headers, sent to that address alone"),
  request: requestTemplate.optional().describe("A template for your agent's request"),
  reply: z
    .preprocess((given) => (typeof given === "string" ? { sql: given } : given), reply)
    .prefault({})
    .describe("Where its reply has the SQL and other fields"),
})
  .refine(({ url, command }) => !(url && command), 'give either "url" or "command"')
  .refine(
    ({ url, request, reply: paths }) => url || !(request || Object.values(paths).some(Boolean)),
    '"request" and "reply" are for the agent at "url", which is not set',
  );
const context = section({
  tokens: whole(8000, 100).describe("The size of one question's context"),
  tables: atLeast(1).optional().meta({ description: "The most tables in it", unset: "No cap" }),
});
const perMinute = numeric(number.positive("expected more than 0")).optional();
const rateLimit = section({
  callsPerMinute: perMinute.meta({ description: "The pace of calls", unset: "No cap" }),
  tokensPerMinute: perMinute.meta({ description: "The pace of tokens", unset: "No cap" }),
});
const amount = numeric(number.min(0, "expected 0 or more")).default(0);
const PRICE_FORM = 'expected a model\'s name or "agent", with input, output or call under it';
const price = section({ input: amount, output: amount, call: amount, currency: text.default("USD") });
const privacy = section({
  columns: list.describe("More column names that are personal"),
  tags: list.describe("More tags that mark personal columns"),
  people: list.describe("More words for a person, such as `patient`"),
  except: list.describe("Entries and columns that are not personal"),
  showValues: z
    .preprocess(
      (value) => (value === "all" ? ["*"] : value === "none" ? [] : value),
      z.array(text, "expected all, none or a list of columns"),
    )
    .default(["*"])
    .meta({
      description: "Columns whose values may enter evidence, prompts and drafts: `all`, `none` or a list",
      unset: "`all`",
    }),
});
const patterns = section({ include: list, exclude: list });
const scope = section({
  schemas: patterns
    .prefault({})
    .meta({ description: "Patterns with `*`, listed under `include` and `exclude`", unset: "All" }),
  tables: patterns.prefault({}).meta({ description: "The same for tables", unset: "All" }),
});
const datahub = section({
  url: text.optional().describe("DataHub's metadata service, GMS"),
  mcp: text.optional().describe("A running MCP server, in place of `url`"),
  gms: text.optional().describe("GMS, to list assertions when using `mcp`"),
  pages: text
    .regex(/^https?:\/\//, "expected a URL that starts with http:// or https://")
    .optional()
    .describe("DataHub's own pages, for links"),
  token: z
    .string("expected text")
    .trim()
    .optional()
    .meta({ description: "The access token", unset: "`DATAHUB_GMS_TOKEN`" }),
  command: z
    .union([z.array(text).min(1), text.transform((line) => line.split(/\s+/))], "expected a command")
    .optional()
    .meta({ description: "Starts the MCP server", unset: "The official server" }),
  platform: text.optional().meta({ description: "The datasets' platform", unset: "The dialect" }),
  database: text.optional().meta({ description: "The datasets' database", unset: "Any" }),
  schema: text.optional().meta({ description: "DataHub's name for the default schema", unset: "`public` or `main`" }),
  environment: text.default("PROD").describe("The datasets' environment"),
  filter: text.optional().describe("A further search condition on datasets"),
}).refine(({ url, mcp }) => (url === undefined) !== (mcp === undefined), 'give either "url" or "mcp"');
const impact = section({
  hops: atLeast(1).optional().meta({ description: "How far lineage is followed", unset: "All; 3 on DataHub" }),
  tag: text.optional().meta({ description: "Tags the source at approval", unset: "`schema-change-reviewed`" }),
  evidenceTokens: whole(2000, 100).describe("How much of a review a model sees"),
  compressor: z
    .literal("paritok", "expected paritok")
    .optional()
    .describe("`paritok` sends that evidence out to be shortened"),
  compressorUrl: text.optional().describe("Another address for the compressor"),
});
const incidents = section({
  stacks: z
    .array(z.enum(STACKS, `expected one of ${STACKS.join(", ")}`), "expected a list")
    .default([])
    .meta({
      description: "Which files a repair has: `dbt`, `sql`, `airflow`, `dagster`, `prefect`, `ml`",
      unset: "By table",
    }),
  out: text.default("repairs").describe("The folder for approved repairs"),
  webhook: z.string("expected text").trim().optional().describe("Receives notices and digests; often a secret"),
});
const limits = section({
  querySeconds: seconds(30).describe("One query"),
  queryRows: whole(1_000_000).describe("One query's result"),
  queryMegabytes: whole(4096, 256).describe("One query's memory, on a file warehouse"),
  queryProcesses: whole(2).describe("Queries at a time"),
  probeSeconds: seconds(10).describe("One probe of the data"),
  sampleRows: whole(1_000_000).describe("The sample that `catalog check` and `learn` read"),
  diagnosisSeconds: seconds(60).describe("One diagnosis"),
  modelSeconds: seconds(120).describe("One call to a model"),
  modelRetries: whole(3, 0).describe("Retries of that call"),
  modelWaitSeconds: seconds(60).describe("One pause between retries"),
  agentSeconds: seconds(120).describe("One call to your agent"),
  healCalls: whole(2000, 0).describe("Calls in one `heal`, edit or proof"),
  drafts: whole(3).describe("Drafts tried for one gap"),
  datahubSeconds: seconds(60).describe("One call to DataHub"),
  datahubStartSeconds: seconds(180).describe("Installing and starting its MCP server"),
  datahubDatasets: whole(5000).describe("One warehouse's datasets"),
  readBackSeconds: seconds(30).describe("The wait for a write to show in DataHub"),
  suiteQuestions: whole(100_000).describe("One suite"),
  suiteMegabytes: whole(50).describe("One file of questions or answers"),
  importMegabytes: whole(500).describe("One imported or uploaded file"),
  logMegabytes: whole(50).describe("One log for `catalog learn`"),
  impactAssets: whole(500).describe("One trace of lineage"),
  migrationMegabytes: whole(5).describe("One migration"),
  webhookSeconds: seconds(10).describe("One call to the webhook"),
  shutdownSeconds: seconds(25).describe("Stopping a server or worker"),
});
const server = section({
  url: text
    .regex(/^https?:\/\/[^/]+\/?$/, "expected a URL with no path, such as https://metamend.example.com")
    .transform((url) => url.replace(/\/$/, ""))
    .optional()
    .describe("The address that users type"),
  signUp: z
    .enum(["open", "invitation"], "expected open or invitation")
    .optional()
    .describe("`open` or `invitation`; open by default only on loopback with no `url`"),
  hosts: list.unwrap().default(["public"]).describe("The hosts that users may connect to"),
  shareModel: flag.describe("Users may choose the operator's model"),
  jobs: whole(4).describe("Workspaces that run each kind of job at once"),
});
const retention = section({
  runDays: atLeast(1).optional().meta({ description: "Older runs are removed", unset: "Keep all" }),
});
export const settingsSchema = section({
  warehouse: text.optional().describe("A file, folder or URL. Paths start at the project's folder"),
  scope: scope.prefault({}),
  datahub: datahub.optional(),
  model: text
    .regex(MODEL_SPEC, `expected ${MODEL_FORMS}`)
    .optional()
    .meta({ description: "`gemini:NAME`, `openai:NAME`, `command:CMD` or `none`", unset: "Gemini if its key is set" }),
  temperature: numeric(number.min(0, "expected 0 to 2").max(2, "expected 0 to 2"))
    .optional()
    .meta({ description: "0 makes most models steadier", unset: "The model's" }),
  concurrency: whole(4).describe("Calls to the agent at a time"),
  rateLimit: rateLimit.prefault({}),
  prices: z
    .record(z.string(), z.custom<object>(isRecord, PRICE_FORM).pipe(price))
    .default({})
    .describe("What each model, or `agent`, costs"),
  agent: agent.prefault({}),
  context: context.prefault({}),
  privacy: privacy.prefault({}),
  impact: impact.prefault({}),
  incidents: incidents.prefault({}),
  limits: limits.prefault({}),
  server: server.prefault({}),
  retention: retention.prefault({}),
});
