import { codeOf, MetamendError, messageOf, type Step } from "../../core/errors.js";

/** By the system's code. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^ECONNREFUSED$/, "nothing is listening at its address"],
  [/^(ENOTFOUND|EAI_)/, "no host has that name"],
  [/^(ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL|UND_ERR_CONNECT_TIMEOUT)$/, "its host does not answer"],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/, "it hung up without an answer"],
  [/^(EPROTO$|ERR_SSL_)/, "it does not speak TLS on that port"],
  [/^HPE_/, "it does not speak HTTP on that port"],
  [/^CERT_HAS_EXPIRED$/, "its certificate has expired"],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "its certificate is for another host"],
  [/CERT|^UNABLE_TO_VERIFY/, "its certificate is not from an authority that is trusted here"],
];

/** A host with several addresses fails once for each. */
export function firstFailure(error: unknown): unknown {
  return error instanceof AggregateError ? error.errors[0] : error;
}

/** A fault of the network in plain words, to end a sentence with. Undefined for any other error. */
export function networkFault(error: unknown): string | undefined {
  return CAUSES.find(([code]) => code.test(codeOf(firstFailure(error))))?.[1];
}

/** Why a request got no reply, to end a sentence with. `check` says where its address is set. */
export function noReply(
  given: unknown,
  timeoutSeconds: number,
  check: Step,
): { cause: string; step: Step | undefined } {
  if (given instanceof Error && /^(Timeout|Abort)Error$/.test(given.name))
    return { cause: `no answer within ${timeoutSeconds} s.`, step: check };
  const error = firstFailure(given instanceof Error && given.cause ? given.cause : given);
  // The fence has said all that there is to do.
  if (error instanceof MetamendError) return { cause: error.problem, step: error.step };
  const detail = messageOf(error).trim().replace(/\.$/, "");
  return { cause: `${networkFault(error) ?? "the connection failed"}.`, step: { ...check, detail } };
}
