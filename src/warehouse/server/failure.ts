import { forAnyone, inSetup, MetamendError, messageOf, OutageError, type Step } from "../../core/errors.js";
import { firstFailure, networkFault } from "../../io/net/no-reply.js";
import { type Address, type Refusal, Unsupported } from "./driver.js";

const inUrl = (what: string): Step =>
  inSetup(`${what} in its URL.`, `${what} in its URL, and connect again under Settings.`);

const REFUSALS: Readonly<Record<Refusal, readonly [cause: string, step: Step]>> = {
  login: ["it refused the user or the password", inUrl("Check both")],
  "no-password": ["it wants a password, and was given none", inUrl("Put one after the user's name and a colon")],
  database: ["it has no such database", inUrl("Check the name after the last slash")],
  "no-access": [
    "it does not let this user into that database from here",
    forAnyone("Ask its administrator for access."),
  ],
  "no-tls": ["it offers no TLS", inUrl("Ask its administrator to switch that on, or lower the sslmode")],
};

/** A driver's error as the user is told it. Where its cause is known, the driver's own words are only a detail. */
export function serverFailure(given: unknown, { label, password }: Address, refusal?: Refusal): OutageError {
  const error = firstFailure(given);
  const failed = (cause: string, step?: Step): OutageError =>
    new OutageError("warehouse_unavailable", `The warehouse ${label} failed: ${cause}.`, step);
  const said = messageOf(error).replace(/\.$/, "");
  // A very short password is also part of ordinary words, and blanking those would give it away.
  const detail = password && password.length > 3 ? said.replaceAll(password, "[redacted]") : said;
  // These say all that there is to do.
  if (error instanceof MetamendError || error instanceof Unsupported) return failed(detail);
  const [cause, step] = refusal
    ? REFUSALS[refusal]
    : [networkFault(error), inUrl("See that it is up, or check the host and the port")];
  return cause === undefined ? failed(detail, step) : failed(cause, { ...step, detail });
}
