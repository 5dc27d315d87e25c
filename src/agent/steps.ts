import { z } from "zod";

const MAX_STEPS = 100;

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
}

const text = z
  .unknown()
  .transform((given) => (typeof given === "string" ? given : given === null ? undefined : JSON.stringify(given)))
  .optional();

const step = z.object({
  tool: z.string().catch("step"),
  sql: z.string().optional().catch(undefined),
  input: text,
  output: text,
  rows: z.number().int().nonnegative().optional().catch(undefined),
  error: text,
});

/** Steps are an extra, so one that does not fit never costs the answer. */
export const stepsField: z.ZodType<AgentStep[] | undefined> = z
  .unknown()
  .transform((given) =>
    Array.isArray(given) ? given.slice(0, MAX_STEPS).flatMap((one) => step.safeParse(one).data ?? []) : undefined,
  )
  .optional();
