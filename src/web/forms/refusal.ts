import { RefusedError } from "../../core/errors.js";
import type { Form } from "../../server/connections/connections.js";
import { holdsSecret, typedText } from "./fields.js";

/** The form itself was in order, so the same one may well be taken later. */
const PASSING = ["form_expired", "unauthorized", "too_many_jobs"];

export function formExpired(): RefusedError {
  return new RefusedError("form_expired", "This form has expired, or came from another site, so nothing was done.");
}

export function signedOut(): RefusedError {
  return new RefusedError("unauthorized", "You are no longer signed in, so nothing was done.");
}

export interface Refused {
  readonly form: Form;
  /** Where it was sent, and the page that it was on. */
  readonly action: string;
  readonly page: string | undefined;
  /** A token with which it would act where it was meant to. Undefined if there is none, or it came with files. */
  readonly token: string | undefined;
}

/** What the page of a problem shows of the form that met it. */
export function keptOf({ form, action, page, token }: Refused, code: string, status: number) {
  const again = token !== undefined && !holdsSecret(form) && (status === 503 || PASSING.includes(code));
  return {
    typed: typedText(form),
    page,
    signedOut: code === "unauthorized",
    again: again ? { action, fields: { ...form, _csrf: token } } : undefined,
  };
}
