import { z } from "zod";
import { forAnyone, inSetup, LastingOutageError, OutageError } from "../core/errors.js";
import { excerpt } from "../core/prose.js";
import { type HttpOptions, type HttpReply, postJson } from "../io/net/http.js";
import { noReply } from "../io/net/no-reply.js";
import { OversizedReply } from "../io/net/reply-limit.js";
import { promptCut } from "./cut-prompt.js";
import { PassingOutageError, withheld } from "./provider.js";

/** A model behind an HTTP API. */
export interface ModelServer extends Omit<HttpOptions, "headers"> {
  readonly model: string;
  /** Local servers need none. */
  readonly apiKey: string | undefined;
  readonly baseUrl: URL;
  /** Undefined leaves it to the server. */
  readonly temperature?: number | undefined;
}

/** `code` is a word at OpenAI, and an HTTP status at OpenRouter and Gemini. */
export const serverError = z.union([
  z.string().transform((message) => ({ message, code: null, param: null, metadata: null })),
  z.object({
    message: z.string().catch(""),
    code: z.union([z.string(), z.number()]).nullable().catch(null),
    param: z.string().nullable().catch(null),
    // OpenRouter's moderation.
    metadata: z
      .object({ reasons: z.array(z.string()).catch([]), flagged_input: z.string() })
      .nullable()
      .catch(null),
  }),
]);

/** An error's body is read no further. */
const MAX_BODY = 100_000;
const SPENT_QUOTA = /PerDay|per[ _-]day|\bdaily\b|insufficient_quota|credits are depleted|\b[RT]PD\b/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)/i;
const TOO_LONG = /context[ _](length|size|window)/i;
/** As a gateway passes on OpenAI's refusal, without its `param`. */
const NO_TEMPERATURE = /Unsupported (value|parameter): \W{0,9}temperature/i;

const CHECK_ADDRESS = inSetup(
  "Check its URL, and that it is up.",
  "Check that it is up, and any Base URL under Settings.",
);
const CHECK_KEY = inSetup("Check the key in the environment.", "Paste the key again under Settings.");
const CHECK_NAME = inSetup(
  "Check the model's name and URL.",
  "Check the model's name under Settings, and any Base URL, which often ends in /v1.",
);

/** Posts to a model's server. No reply at all is worth another try. */
export function postToModel(url: URL, body: unknown, options: HttpOptions): Promise<HttpReply> {
  return postJson(url, body, options).catch((error: unknown) => {
    if (error instanceof OversizedReply) throw error;
    const { cause, step } = noReply(error, options.timeoutSeconds, CHECK_ADDRESS);
    throw new PassingOutageError("model_unavailable", cause, undefined, step);
  });
}

/** Sorts an HTTP error from a model's server into: try again, give up on this call, or stop the run. */
export function httpFailure({ status, headers, body: whole }: HttpReply): OutageError {
  const body = whole.slice(0, MAX_BODY);
  const { message, code, param, metadata } = errorIn(body);
  const said = `HTTP ${status}: ${excerpt(message, 400).replace(/\.$/, "") || "no message"}`;
  if (metadata) return withheld(`its input was flagged: ${metadata.reasons.join(", ")}`, null);
  if (code === "content_filter") return withheld(said, null);
  // Gemini answers a bad key with 400.
  if (status === 401 || status === 403 || (status === 400 && BAD_KEY.test(body))) {
    return new LastingOutageError("model_unauthorized", `it refused the key (${said}).`, CHECK_KEY);
  }
  // OpenRouter's 402 names a wait where only the calls in flight have used up the budget.
  if (status === 402 ? !headers["retry-after"] : status === 429 && SPENT_QUOTA.test(body)) {
    return new LastingOutageError(
      "model_quota",
      `its quota is spent (${said}).`,
      forAnyone("Wait until it is renewed, or raise it with the provider."),
    );
  }
  if (status === 404 || (status >= 300 && status < 400)) {
    return new LastingOutageError("model_not_found", `there is no such model at that address (${said}).`, CHECK_NAME);
  }
  if (status === 402 || status === 408 || status === 429 || status >= 500) {
    const passing = status === 402 || status === 429 ? "model_rate_limit" : "model_unavailable";
    return new PassingOutageError(passing, `${said}.`, retryDelay(headers, body));
  }
  if (param === "temperature" || NO_TEMPERATURE.test(body)) {
    const step = inSetup('Take "temperature" out of metamend.yaml.', "Choose another model under Settings.");
    return new LastingOutageError("model_setting", `it refused the temperature (${said}).`, step);
  }
  if (TOO_LONG.test(`${code} ${message}`)) return promptCut(`the prompt is too long for it (${said})`);
  return new OutageError("model_refused", `${said}.`);
}

function errorIn(body: string): z.infer<typeof serverError> {
  try {
    return serverError.parse(JSON.parse(body).error);
  } catch {
    // A proxy's page, not the API's JSON.
    return serverError.parse(body.replace(/<[^<>]*>/g, " "));
  }
}

/** Seconds, from Gemini's `retryDelay`, a `Retry-After` header in any form, or OpenAI's "try again in 1.2s". */
export function retryDelay(headers: HttpReply["headers"], body: string): number | undefined {
  const header = headers["retry-after"] || "none";
  const [, amount, unit] = /(?:"retryDelay":\s*"|(?:try again|retry) in )([\d.]+)(ms|s)/i.exec(body) ?? [];
  const delays = [
    Number(headers["retry-after-ms"] ?? "none") / 1000,
    /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000,
    Number(amount) / (unit === "ms" ? 1000 : 1),
  ];
  return delays.find((seconds) => seconds >= 0);
}
