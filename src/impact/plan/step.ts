export const PHASES = ["expand", "migrate", "contract"] as const;

export interface PlanStep {
  readonly phase: (typeof PHASES)[number];
  readonly text: string;
  /** For a person to read and run. Metamend never does. */
  readonly sql: string | null;
}

/** Half of a step's SQL is worse than none, so one null leaves it all out. */
export function step(phase: PlanStep["phase"], text: string, ...sql: (string | null)[]): PlanStep {
  return { phase, text, sql: sql.includes(null) || sql.length === 0 ? null : sql.map((one) => `${one};`).join("\n") };
}
