import { z } from "zod";
import { isRecord } from "../core/collections.js";
import { shorten } from "../core/prose.js";

export const MAX_STEPS = 100;
/** Of each text as it arrives. Far less is stored. */
const MAX_TEXT = 200_000;
const MAX_SQL = 20_000;
const QUERY = /^\s*(?:select\s.*\sfrom\s|with\s.*\sas\s*\()/is;

/** One thing that an agent did on the way to its answer. */
export interface AgentStep {
  readonly tool: string;
  /** The query that it ran. */
  readonly sql?: string | undefined;
  /** What else it gave the tool, such as the words of a search. */
  readonly input?: string | undefined;
  /** What came back. */
  readonly output?: string | undefined;
  /** How many rows or hits that was. */
  readonly rows?: number | undefined;
  readonly error?: string | undefined;
  /** Metamend saw it as a call to its catalog. Any other is the agent's own word. */
  readonly recorded?: true | undefined;
  /** The entries of the catalog that it was the first to bring, as `fetchedIn` names them. */
  readonly fetched?: readonly string[] | undefined;
}

function textOf(given: unknown, most = MAX_TEXT): string | undefined {
  if (given === undefined || given === null || given === "") return undefined;
  const asJson = (): string => JSON.stringify(given, (_, part) => (typeof part === "bigint" ? Number(part) : part));
  try {
    return shorten(typeof given === "string" ? given : asJson(), most);
  } catch {
    // It is nested deeper than the stack, or holds itself.
    return undefined;
  }
}

/** Frameworks log a query among a tool's arguments. */
function queryIn(input: unknown): string | undefined {
  const parts = isRecord(input) ? Object.values(input) : [input];
  return parts.find((part): part is string => typeof part === "string" && QUERY.test(part.slice(0, 2000)));
}

function stepOf({ tool, sql, input, output, rows, error }: Record<string, unknown>): AgentStep[] {
  const query = typeof sql === "string" && sql.trim() !== "" ? sql : undefined;
  const logged = query === undefined ? queryIn(input) : undefined;
  const isCount = ["bigint", "string"].includes(typeof rows) && /^\d+$/.test(String(rows));
  const counted = isCount ? Number(rows) : (rows ?? (Array.isArray(output) ? output.length : null));
  const fields = Object.entries({
    sql: textOf(query ?? logged, MAX_SQL),
    input: logged === undefined ? textOf(input) : undefined,
    output: textOf(output),
    rows: Number.isSafeInteger(counted) && Number(counted) >= 0 ? counted : undefined,
    error: error === true ? "It failed." : textOf(error || undefined),
  }).filter(([, value]) => value !== undefined);
  const name = typeof tool === "string" ? textOf(tool.trim()) : undefined;
  return name || fields.length > 0 ? [{ tool: name ?? "step", ...Object.fromEntries(fields) }] : [];
}

/** Steps are an extra, so one that does not fit never costs the answer. */
export const stepsField: z.ZodType<AgentStep[] | undefined> = z
  .unknown()
  .transform((given) => (Array.isArray(given) ? given.slice(0, MAX_STEPS).filter(isRecord).flatMap(stepOf) : undefined))
  .optional();

/** Takes an agent's own secrets out. Of a query only the texts and comments are touched, since `key=…` is also a join. */
export function withoutSecretsIn(steps: readonly AgentStep[], hide: (text: string) => string): AgentStep[] {
  return steps.map(({ tool, sql, input, output, error, ...rest }) => ({
    tool: hide(tool),
    ...(sql && { sql: sql.replace(/'[^']*'|"[^"]*"|--.*/g, (part) => (part.length > 8 ? hide(part) : part)) }),
    ...(input && { input: hide(input) }),
    ...(output && { output: hide(output) }),
    ...(error && { error: hide(error) }),
    ...rest,
  }));
}
