import { z } from "zod";
import { defaultSettings, type Settings } from "../../app/project/settings.js";
import { FieldError, MetamendError } from "../../core/errors.js";
import type { Environment } from "../../io/command.js";
import { allowsHost, type Fence } from "../../io/net/fence.js";
import { parseHttpUrl, sameAddress } from "../../io/net/http.js";
import { NO_MODEL, OPENAI_URL } from "../../models/spec.js";
import { isColumnPattern } from "../../privacy/lists.js";
import { parseAddress } from "../../warehouse/server/address.js";
import { readTemplate, type TypedTemplate, templateSettings } from "./agent-template.js";

/** What a web user has set up. It is stored encrypted, and no field of it can name a path or a command. */
export interface Connections {
  /** `path` is one that Metamend chose, inside the workspace's folder. */
  readonly warehouse: {
    readonly label: string;
    readonly path?: string;
    readonly url?: string;
    /** For a candidate: the names that were changed. */
    readonly notes?: readonly string[];
  };
  /** One that has been given, and takes the place of `warehouse` only once it has opened. */
  readonly candidate?: Connections["warehouse"] | undefined;
  readonly model: z.infer<typeof model>;
  readonly datahub: z.infer<typeof datahub> | null;
  readonly agent: (z.infer<typeof agent> & { readonly template?: TypedTemplate }) | null;
  readonly webhook?: string | undefined;
  /** How often each of the above has been saved. */
  readonly saves?: Readonly<Record<string, number>>;
}

export type Replaceable = Exclude<keyof Connections, "candidate" | "saves">;

export type Form = Readonly<Record<string, string | undefined>>;

const line = z.string().trim().max(2000, "That is too long.").default("");
const secret = line.pipe(z.string().regex(/^[\x20-\x7e]*$/, "It has a character that no key has. Paste it again."));
const model = z.object({
  provider: z.enum(["none", "shared", "gemini", "openai"], "Choose one."),
  name: line,
  baseUrl: line,
  key: secret,
});
const datahub = z.object({
  via: z.enum(["mcp", "gms"], "Choose one."),
  address: line,
  token: secret,
  platform: line,
  database: line,
  schema: line,
  environment: line,
  pages: line.pipe(z.string().regex(/^(https?:\/\/.+)?$/, "It must start with http:// or https://.")),
});
const agent = z.object({
  endpoint: line,
  header: line.pipe(z.string().regex(/^[\w-]*$/, "A header's name has only letters, digits and hyphens.")),
  value: secret,
  live: line.transform(Boolean),
});

export const NO_OWN_MODEL: Connections["model"] = { provider: "none", name: "", baseUrl: "", key: "" };

export const NO_WAREHOUSE: Connections["warehouse"] = { label: "None" };

export function hasWarehouse({ warehouse }: Pick<Connections, "warehouse">): boolean {
  return (warehouse.path ?? warehouse.url) !== undefined;
}

function read<T>(shape: z.ZodType<T>, form: Form): T {
  const { data, error } = shape.safeParse(form);
  if (data) return data;
  throw new FieldError(String(error?.issues[0]?.path[0]), error?.issues[0]?.message ?? "");
}

function inField<T>(field: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof MetamendError ? new FieldError(field, error.problem) : error;
  }
}

function reachable(field: string, text: string, fence: Fence): URL {
  const url = inField(field, () => parseHttpUrl(text, "It"));
  inField(field, () => fence.checkAddress(url.hostname));
  return url;
}

function checkUrl(field: string, text: string, fence: Fence): URL {
  const url = reachable(field, text, fence);
  if (!url.search) return url;
  const problem = "Leave out the part from the question mark on. A key goes in its own field, where it is encrypted.";
  throw new FieldError(field, problem);
}

export function readWarehouseUrl(url: string, fence: Fence): Connections["warehouse"] {
  return { url: url.trim(), label: inField("url", () => parseAddress(url.trim(), "", {}, fence)).label };
}

type ModelServer = Pick<Connections["model"], "provider" | "baseUrl">;

export function sameServer(one: ModelServer, other: ModelServer): boolean {
  return one.provider === other.provider && sameAddress(one.baseUrl || OPENAI_URL, other.baseUrl || OPENAI_URL);
}

// In each of these, an empty secret keeps the saved one, and only while it goes to the same place.

export function readModel(form: Form, old: Connections["model"], fence: Fence, shared: boolean): Connections["model"] {
  const given = read(model, form);
  const { provider } = given;
  if (provider === "shared" && !shared) throw new FieldError("provider", "The operator does not share a model.");
  if (provider === "none" || provider === "shared") return { ...NO_OWN_MODEL, provider };
  const baseUrl = provider === "openai" ? given.baseUrl : "";
  const stays = sameServer(old, { provider, baseUrl });
  const key = given.key || (stays && !form.forgetKey ? old.key : "");
  if (baseUrl) checkUrl("baseUrl", baseUrl, fence);
  if (!/^\w[\w.:/@+-]*$/.test(given.name) || given.name.includes(".."))
    throw new FieldError("name", "Give the model's name, as its provider spells it.");
  if (!key && !baseUrl) throw new FieldError("key", "This model needs a key.");
  return { ...given, baseUrl, key };
}

export function readDataHub(form: Form, old: Connections["datahub"], fence: Fence): Connections["datahub"] {
  const given = read(datahub, form);
  if (given.address === "") return null;
  const { hostname } = checkUrl("address", given.address, fence);
  if (given.via === "gms" && !mayStartServerFor(hostname, fence))
    throw new FieldError(
      "address",
      `To reach GMS, this server starts a program. Its operator can allow that by naming ${hostname} in server.hosts.`,
    );
  const stays = old && sameAddress(old.address, given.address) && !form.forgetToken;
  return { ...given, token: given.token || (stays ? old.token : "") };
}

export function readAgent(form: Form, old: Connections["agent"], fence: Fence): Connections["agent"] {
  const plain = read(agent, { header: old?.header, ...form });
  if (plain.endpoint === "") return null;
  checkUrl("endpoint", plain.endpoint, fence);
  const template = readTemplate(form);
  const given = { ...plain, ...(template && { template }) };
  if (given.value) return { ...given, header: given.header || "Authorization" };
  // Clearing the header's name is how its value is removed.
  return given.header && old && sameAddress(old.endpoint, given.endpoint) ? { ...given, value: old.value } : given;
}

/** Its secret is in its path or its query, and all of it is stored encrypted. */
export function readWebhook({ webhook = "" }: Form, fence: Fence): string {
  if (webhook.trim() !== "") reachable("webhook", webhook.trim(), fence);
  return webhook.trim();
}

/** That program makes its own connections, past the fence. */
function mayStartServerFor(host: string, { rules }: Fence): boolean {
  return rules.includes(host) || allowsHost(rules, host);
}

/** The operator's model, with the variables that hold its key and its address. A command is never shared. */
export interface SharedModel {
  readonly spec: string;
  readonly env: Environment;
}

/** A web user's settings and environment. Of the operator's, only the limits and the privacy lists carry over. */
export function guestSetup(
  own: Connections,
  operator: Settings,
  shared: SharedModel | undefined,
  fence: Fence,
): { settings: Settings; env: Environment } {
  const { provider, name, key, baseUrl } = own.model;
  const models = {
    none: { spec: NO_MODEL, env: {} },
    shared: shared ?? { spec: NO_MODEL, env: {} },
    gemini: { spec: `gemini:${name}`, env: { GEMINI_API_KEY: key } },
    openai: { spec: `openai:${name}`, env: { OPENAI_API_KEY: key, OPENAI_BASE_URL: baseUrl } },
  };
  const { limits, privacy, context, concurrency, rateLimit, prices } = operator;
  const settings = defaultSettings({
    limits,
    // The operator's tables and columns are not the user's.
    privacy: { ...privacy, except: privacy.except.filter((entry) => !isColumnPattern(entry)), showValues: "all" },
    context,
    concurrency,
    impact: { hops: operator.impact.hops, tag: operator.impact.tag },
    incidents: { stacks: operator.incidents.stacks, webhook: own.webhook },
    ...(shared && { rateLimit, prices }),
    warehouse: own.warehouse.url ?? own.warehouse.path,
    model: models[provider].spec,
    agent: own.agent ? agentSettings(own.agent) : {},
    datahub: own.datahub ? dataHubSettings(own.datahub, fence) : undefined,
  });
  return { settings, env: models[provider].env };
}

function agentSettings({ endpoint, header, value, live, template }: NonNullable<Connections["agent"]>): object {
  // These are expanded when the agent is called, and a user's `${NAME}` must stay text.
  const literal = (text: string): string => text.replaceAll("${", () => "$${");
  const headers = value ? { [header]: literal(value) } : {};
  return { url: literal(endpoint), liveCatalog: live, headers, ...(template && templateSettings(template, literal)) };
}

function dataHubSettings({ via, address, token, ...optional }: z.infer<typeof datahub>, fence: Fence): object {
  // If the operator has since taken the host off the list, no program is started and the fence decides.
  const key = via === "gms" && mayStartServerFor(new URL(address).hostname, fence) ? "url" : "mcp";
  return { ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)), [key]: address, token };
}
