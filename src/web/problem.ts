import { InputError, MetamendError, OutageError, RefusedError } from "../core/errors.js";
import { storeProblem } from "../store/location.js";
import type { Serving } from "./serving.js";

export interface Problem {
  readonly status: number;
  readonly code: string;
  readonly title: string;
  readonly message: string;
}

/** An error as a page or the API tells it. What is no fault of the user's goes to the log, and is not told. */
export function problemOf(given: unknown, { site, log }: Pick<Serving, "site" | "log">): Problem {
  const stored = site.postgres && storeProblem(given, site.postgres);
  const unreadable = given instanceof URIError && new InputError("invalid_request", "That address cannot be read.");
  // The store's other problems name its address, which is the operator's business.
  const error = unreadable || (stored?.code === "name_too_long" ? stored : given);
  if (!(error instanceof MetamendError)) {
    log.error(error);
    return stored instanceof OutageError
      ? {
          status: 503,
          code: "store_unavailable",
          title: "Something is down",
          message: "The server cannot reach its store. Try again soon.",
        }
      : {
          status: 500,
          code: "internal",
          title: "Something went wrong",
          message: "That was unexpected, and no fault of yours. The server's log has more.",
        };
  }
  const { code, message } = error;
  const as = (status: number, title: string): Problem => ({ status, code, title, message });
  if (code.endsWith("_not_found")) return as(404, "Not found");
  if (code === "forbidden" || code === "unauthorized") return as(code === "forbidden" ? 403 : 401, "Not allowed");
  if (error instanceof OutageError) return as(503, "Something is down");
  return error instanceof RefusedError ? as(409, "That cannot be done now") : as(400, "That did not work");
}
