import { z } from "zod";
import { LastingOutageError, OutageError } from "../core/errors.js";
import { oneLine, shorten } from "../core/prose.js";
import type { HttpReply } from "../io/http.js";
import { PassingOutageError } from "./provider.js";

const errorBody = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });

const SPENT_QUOTA = /PerDay|per[ _-]day|\bdaily\b|insufficient_quota|\b[RT]PD\b/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)/i;

/** Sorts an HTTP error from a model's server into: try again, give up on this call, or stop the run. */
export function httpFailure({ status, headers, body }: HttpReply): OutageError {
  const said = `HTTP ${status}: ${serverMessage(body)}`;
  // Gemini answers a bad key with 400.
  if (status === 401 || status === 403 || (status === 400 && BAD_KEY.test(body))) {
    return new LastingOutageError("model_unauthorized", `it refused the key (${said}).`);
  }
  if (status === 402 || (status === 429 && SPENT_QUOTA.test(body))) {
    return new LastingOutageError("model_quota", `its quota is spent (${said}).`);
  }
  if (status === 404 || (status >= 300 && status < 400)) {
    return new LastingOutageError("model_not_found", `check the model's name and URL (${said}).`);
  }
  if (status === 429) return new PassingOutageError("model_rate_limit", `${said}.`, retryDelay(headers, body));
  if (status === 408 || status >= 500) {
    return new PassingOutageError("model_unavailable", `${said}.`, retryDelay(headers, body));
  }
  return new OutageError("model_refused", `${said}.`);
}

function serverMessage(body: string): string {
  let text = body;
  try {
    const { error } = errorBody.parse(JSON.parse(body));
    text = typeof error === "string" ? error : error.message;
  } catch {
    // A proxy's page, not the API's JSON.
    text = body.replace(/<[^>]*>/g, " ");
  }
  return shorten(oneLine(text), 400).replace(/\.$/, "") || "no message";
}

/** Seconds, from Gemini's `retryDelay`, a `Retry-After` header in any form, or OpenAI's "try again in 1.2s". */
export function retryDelay(headers: HttpReply["headers"], body: string): number | undefined {
  const header = headers.get("retry-after") || "none";
  const [, amount, unit] = /(?:"retryDelay":\s*"|(?:try again|retry) in )([\d.]+)(ms|s)/i.exec(body) ?? [];
  const delays = [
    Number(headers.get("retry-after-ms") ?? "none") / 1000,
    /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000,
    Number(amount) / (unit === "ms" ? 1000 : 1),
  ];
  return delays.find((seconds) => seconds >= 0);
}
