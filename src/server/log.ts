import { pino } from "pino";
import { InputError } from "../core/errors.js";
import type { Environment } from "../io/command.js";
import { redact } from "../io/secrets.js";

const LEVELS = ["info", "error", "silent"];

/** What a server or a worker tells its operator. */
export interface Log {
  /** Fields are ids, names of routes, counts and times. They are never a user's text or a URL, which may hold a token. */
  info(event: string, fields?: Readonly<Record<string, string | number | undefined>>): void;
  /** Of what is no fault of a user's. */
  error(error: unknown): void;
}

/** One JSON object a line. */
export function openLog(env: Environment, usual: string, write: (line: string) => void): Log {
  const level = env.METAMEND_LOG_LEVEL?.trim().toLowerCase() || usual;
  if (!LEVELS.includes(level)) throw new InputError("usage", `METAMEND_LOG_LEVEL must be one of ${LEVELS.join(", ")}.`);
  const logger = pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    { write },
  );
  return {
    info: (event, fields = {}) => logger.info(fields, event),
    error(error) {
      // Only its text: a driver's error also carries its client, and so its password.
      const text = error instanceof Error ? (error.stack ?? error.message) : String(error);
      logger.error({ error: redact(text, env) }, "error");
    },
  };
}
