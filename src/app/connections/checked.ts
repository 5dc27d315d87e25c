import type { Step } from "../../core/errors.js";

/** What one check of a connection found. A connection that cannot be reached throws instead. */
export interface Checked {
  readonly status: "ok" | "warn" | "fail" | "skipped";
  readonly message: string;
  readonly step?: Step | undefined;
}

export const ok = (message: string): Checked => ({ status: "ok", message });
export const warn = (message: string, step: Step): Checked => ({ status: "warn", message, step });
export const fail = (message: string, step: Step): Checked => ({ status: "fail", message, step });
export const skipped = (message: string): Checked => ({ status: "skipped", message });
