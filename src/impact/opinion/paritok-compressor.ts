import { z } from "zod";
import { OutageError } from "../../core/errors.js";
import type { Environment } from "../../io/command.js";
import { postJson } from "../../io/net/http.js";
import { noReply } from "../../io/net/no-reply.js";
import type { Compressor } from "./evidence.js";

export const PARITOK_URL = "https://www.paritok.com/api/compress";
/** Its maker's own client waits this long, since a cold start can take over 30 s. */
const TIMEOUT_SECONDS = 90;
const QUERY = "How severe is this schema change, and what are its risks?";

const reply = z.object({ compressed: z.string(), gpu_available: z.boolean().default(true) });

/** Paritok's hosted compressor. Its reply is never trusted: see `fitEvidence`. */
export function paritok(url: URL, env: Environment): Compressor {
  const key = env.PARITOK_API_KEY?.trim();
  const failure = (problem: string): OutageError => new OutageError("compressor_unavailable", `Paritok ${problem}.`);
  return async (content) => {
    if (!key) throw failure("needs a key in PARITOK_API_KEY");
    const request = { content, query: QUERY, model: "paritok-4b-v1" };
    // It answers some clients' default user agents with 403.
    const headers = { authorization: `Bearer ${key}`, "user-agent": "metamend" };
    const { status, body } = await postJson(url, request, { headers, env, timeoutSeconds: TIMEOUT_SECONDS }).catch(
      (error: unknown) => {
        const { cause, step } = noReply(error, TIMEOUT_SECONDS, { sentence: "" });
        throw new OutageError("compressor_unavailable", `Paritok could not be reached: ${cause}`, step);
      },
    );
    if (status !== 200) throw failure(status === 401 || status === 403 ? "refused the key" : `answered HTTP ${status}`);
    let parsed: z.infer<typeof reply>;
    try {
      parsed = reply.parse(JSON.parse(body));
    } catch {
      throw failure("gave a reply that could not be read");
    }
    if (!parsed.gpu_available) throw failure("had no GPU, and compressed nothing");
    return parsed.compressed.replace(/\[\/?SEG[^\]]*\]/g, "");
  };
}
