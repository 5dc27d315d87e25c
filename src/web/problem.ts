import { InputError, MetamendError, OutageError, RefusedError } from "../core/errors.js";
import { storeProblem } from "../store/location.js";
import type { Serving } from "./serving.js";

export interface Problem extends Pick<MetamendError, "code" | "problem" | "step"> {
  readonly status: number;
  readonly title: string;
}

const DOWN = { status: 503, title: "Something is down" };
const STORE_DOWN = {
  ...DOWN,
  code: "store_unavailable",
  problem: "The server cannot reach its store. Try again soon.",
};
const UNEXPECTED = {
  status: 500,
  title: "Something went wrong",
  code: "internal",
  problem: "That was unexpected, and no fault of yours. The server's log has more.",
};

/** An error as a page or the API tells it. What is no fault of the user's goes to the log, and is not told. */
export function problemOf(given: unknown, { site, log }: Pick<Serving, "site" | "log">): Problem {
  const stored = site.postgres && storeProblem(given, site.postgres);
  const unreadable = given instanceof URIError && new InputError("invalid_request", "That address cannot be read.");
  // The store's other problems name its address, which is the operator's business.
  const error = unreadable || (stored?.code === "name_too_long" ? stored : given);
  if (!(error instanceof MetamendError)) {
    log.error(error);
    return stored instanceof OutageError ? STORE_DOWN : UNEXPECTED;
  }
  const { code, problem, step } = error;
  const as = (status: number, title: string): Problem => ({ status, title, code, problem, step });
  if (code.endsWith("_not_found")) return as(404, "Not found");
  if (code === "forbidden") return as(403, "Not allowed");
  if (code === "form_expired") return as(403, "That form has expired");
  if (code === "unauthorized") return as(401, "Sign in again");
  if (error instanceof OutageError) return as(DOWN.status, DOWN.title);
  return error instanceof RefusedError ? as(409, "That cannot be done now") : as(400, "That did not work");
}
