import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { replyPath } from "../../agent/template/reply-path.js";
import { requestTemplate } from "../../agent/template/request-template.js";
import type { TraceLimits } from "../../catalog/lineage/trace.js";
import { isRecord } from "../../core/collections.js";
import { InputError, raiseLimit } from "../../core/errors.js";
import { STACKS } from "../../incidents/choices.js";
import type { Environment } from "../../io/command.js";
import { fileError } from "../../io/files/file-error.js";
import { readTextFile, type SizeLimit } from "../../io/files/text-file.js";
import { type DataPath, parseYaml, validate } from "../../io/formats/data-file.js";
import { MODEL_FORMS, MODEL_SPEC } from "../../models/spec.js";
import { PASSWORD_VARIABLE, SavedPassword } from "./saved-password.js";

export const SETTINGS_FILE = "metamend.yaml";
export const STATE_FOLDER = ".metamend";
const DATAHUB_HOPS = 3;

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
const known: string[] = [];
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
  url: text.optional(),
  command: text.optional(),
  version: z.coerce.string().trim().optional(),
  liveCatalog: flag,
  indexSeconds: numeric(span.min(0, "expected 0 or more")).default(60),
  headers: z.record(z.string(), z.union([z.string(), z.bigint().transform(String)], "expected text")).default({}),
  request: requestTemplate.optional(),
  reply: z.preprocess((given) => (typeof given === "string" ? { sql: given } : given), reply).prefault({}),
})
  .refine(({ url, command }) => !(url && command), 'give either "url" or "command"')
  .refine(
    ({ url, request, reply: paths }) => url || !(request || Object.values(paths).some(Boolean)),
    '"request" and "reply" are for the agent at "url", which is not set',
  );
const context = section({ tokens: whole(8000, 100), tables: atLeast(1).optional() });
const perMinute = numeric(number.positive("expected more than 0")).optional();
const rateLimit = section({ callsPerMinute: perMinute, tokensPerMinute: perMinute });
const amount = numeric(number.min(0, "expected 0 or more")).default(0);
const PRICE_FORM = 'expected a model\'s name or "agent", with input, output or call under it';
const price = section({ input: amount, output: amount, call: amount, currency: text.default("USD") });
const privacy = section({
  columns: list,
  tags: list,
  people: list,
  except: list,
  showValues: z
    .preprocess(
      (value) => (value === "all" ? ["*"] : value === "none" ? [] : value),
      z.array(text, "expected all, none or a list of columns"),
    )
    .default(["*"]),
});
const patterns = section({ include: list, exclude: list });
const scope = section({ schemas: patterns.prefault({}), tables: patterns.prefault({}) });
const datahub = section({
  url: text.optional(),
  mcp: text.optional(),
  gms: text.optional(),
  pages: text.regex(/^https?:\/\//, "expected a URL that starts with http:// or https://").optional(),
  token: z.string("expected text").trim().optional(),
  command: z
    .union([z.array(text).min(1), text.transform((line) => line.split(/\s+/))], "expected a command")
    .optional(),
  platform: text.optional(),
  database: text.optional(),
  schema: text.optional(),
  environment: text.default("PROD"),
  filter: text.optional(),
}).refine(({ url, mcp }) => (url === undefined) !== (mcp === undefined), 'give either "url" or "mcp"');
const impact = section({
  hops: atLeast(1).optional(),
  tag: text.optional(),
  evidenceTokens: whole(2000, 100),
  compressor: z.literal("paritok", "expected paritok").optional(),
  compressorUrl: text.optional(),
});
const incidents = section({
  stacks: z.array(z.enum(STACKS, `expected one of ${STACKS.join(", ")}`), "expected a list").default([]),
  out: text.default("repairs"),
  webhook: z.string("expected text").trim().optional(),
});
const limits = section({
  querySeconds: seconds(30),
  queryRows: whole(1_000_000),
  queryMegabytes: whole(4096, 256),
  queryProcesses: whole(2),
  probeSeconds: seconds(10),
  sampleRows: whole(1_000_000),
  diagnosisSeconds: seconds(60),
  modelSeconds: seconds(120),
  modelRetries: whole(3, 0),
  modelWaitSeconds: seconds(60),
  agentSeconds: seconds(120),
  healCalls: whole(2000, 0),
  drafts: whole(3),
  datahubSeconds: seconds(60),
  datahubStartSeconds: seconds(180),
  datahubDatasets: whole(5000),
  readBackSeconds: seconds(30),
  suiteQuestions: whole(100_000),
  suiteMegabytes: whole(50),
  importMegabytes: whole(500),
  logMegabytes: whole(50),
  impactAssets: whole(500),
  migrationMegabytes: whole(5),
  webhookSeconds: seconds(10),
  shutdownSeconds: seconds(25),
});
const server = section({
  url: text
    .regex(/^https?:\/\/[^/]+\/?$/, "expected a URL with no path, such as https://metamend.example.com")
    .transform((url) => url.replace(/\/$/, ""))
    .optional(),
  signUp: z.enum(["open", "invitation"], "expected open or invitation").optional(),
  hosts: list.unwrap().default(["public"]),
  shareModel: flag,
  jobs: whole(4),
});
const retention = section({ runDays: atLeast(1).optional() });
const schema = section({
  warehouse: text.optional(),
  scope: scope.prefault({}),
  datahub: datahub.optional(),
  model: text.regex(MODEL_SPEC, `expected ${MODEL_FORMS}`).optional(),
  temperature: numeric(number.min(0, "expected 0 to 2").max(2, "expected 0 to 2")).optional(),
  concurrency: whole(4),
  rateLimit: rateLimit.prefault({}),
  prices: z.record(z.string(), z.custom<object>(isRecord, PRICE_FORM).pipe(price)).default({}),
  agent: agent.prefault({}),
  context: context.prefault({}),
  privacy: privacy.prefault({}),
  impact: impact.prefault({}),
  incidents: incidents.prefault({}),
  limits: limits.prefault({}),
  server: server.prefault({}),
  retention: retention.prefault({}),
});

export type Settings = z.infer<typeof schema>;

/** The defaults, with these on top. */
export function defaultSettings(given: object = {}): Settings {
  return schema.parse(given);
}

export function importLimit({ limits }: Settings): SizeLimit {
  return { megabytes: limits.importMegabytes, advice: raiseLimit("importMegabytes", "Split it") };
}

/** Lineage is followed to its end, but for DataHub's, where each step is a call. */
export function traceLimits({ impact, datahub, limits }: Settings, hops = impact.hops): TraceLimits {
  return { hops: hops ?? (datahub ? DATAHUB_HOPS : Infinity), assets: limits.impactAssets };
}

export function logLimit({ limits }: Settings): SizeLimit {
  return { megabytes: limits.logMegabytes, advice: raiseLimit("logMegabytes", "Export fewer days") };
}

/** Holds what `init` took out of a URL. The environment comes first, so that CI needs no such file. */
export function secretsFile(dir: string): string {
  return join(dir, STATE_FOLDER, "secrets.yaml");
}

export function loadSettings(dir: string, given: Environment): Settings {
  const saved = new SavedPassword(secretsFile(dir), dir);
  const { [PASSWORD_VARIABLE]: password, ...others } = saved.read();
  const env: Environment = { ...others, ...given };
  const path = join(dir, SETTINGS_FILE);
  if (!existsSync(path)) {
    const step = {
      command: "init --warehouse SOURCE",
      sentence: "Start a project with {}, or name its folder with -C.",
    };
    throw new InputError("no_project", `There is no ${SETTINGS_FILE} in ${dir}.`, step);
  }
  const file = parseYaml(path, readTextFile(path));
  const prepare = (value: unknown, at: DataPath): unknown => {
    // The agent's settings are expanded when it is called, and a command by its own shell. That keeps
    // secrets out of the store, where a run records how to reach its agent again.
    if (typeof value === "string" && at[0] !== "agent" && !value.startsWith("command:")) {
      const fail = (problem: string): Error => fileError(path, file.lineAt(at), problem, "missing_variable");
      const needsSaved = at[0] === "warehouse" && value.includes(`\${${PASSWORD_VARIABLE}}`);
      if (!needsSaved || env[PASSWORD_VARIABLE] !== undefined) return expand(value, env, fail);
      const warehouse = expand(value, { ...env, [PASSWORD_VARIABLE]: password }, fail);
      saved.holdTo(warehouse);
      return warehouse;
    }
    if (Array.isArray(value)) return value.map((item, i) => prepare(item, [...at, i]));
    if (!isRecord(value)) return value ?? undefined;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, prepare(item, [...at, key])]));
  };
  return validate({ ...file, value: prepare(file.value, []) ?? {} }, schema, { noun: "setting", known });
}

/** Replaces each `${NAME}`. `$${` is a plain `${`. */
export function expand(text: string, env: Environment, fail: (problem: string) => Error): string {
  return text.replace(/\$\$\{|\$\{(\w+)\}/g, (_, name?: string) => {
    const value = name === undefined ? "${" : env[name];
    if (value === undefined) throw fail(`the environment variable ${name} is not set.`);
    return value;
  });
}
