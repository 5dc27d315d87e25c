import { z } from "zod";
import { inSetup } from "../core/errors.js";
import { count, excerpt } from "../core/prose.js";
import type { HttpOptions, HttpReply } from "../io/net/http.js";
import { promptCut, wasCut } from "./cut-prompt.js";
import { httpFailure, type ModelServer, postToModel, serverError } from "./http-failure.js";
import { billed, type Completion, cutShort, PassingOutageError, type Provider, withheld } from "./provider.js";

const MAX_PARTS = 10_000;

const parts = z
  .array(z.unknown())
  .max(MAX_PARTS)
  .pipe(z.array(z.object({ text: z.string().default("") })))
  .transform((all) => all.map(({ text }) => text).join(""));
const choice = z.object({
  finish_reason: z.string().nullish(),
  error: serverError.nullish().catch(null),
  message: z.object({ content: z.union([z.string(), parts]).nullish(), refusal: z.string().nullish() }).nullish(),
});
const amount = z.int32().nonnegative();
const chatCompletion = z.object({
  model: z.string().nullish(),
  system_fingerprint: z.unknown().optional(),
  choices: z.tuple([choice], z.unknown()),
  usage: z.object({ prompt_tokens: amount, completion_tokens: amount }).nullish().catch(null),
});
const replyBody = z.union([chatCompletion, z.object({ error: serverError })]);

/** Chat Completions, as OpenAI, OpenRouter, Ollama, vLLM and llama.cpp serve it. */
export function openAiProvider(server: ModelServer): Provider {
  const { model, apiKey, baseUrl, temperature } = server;
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/chat/completions`;
  const options: HttpOptions = { ...server, headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {} };
  let takesSchema = true;
  return async function complete(prompt) {
    const { system, user, schema } = prompt;
    const messages = [
      { role: "system", content: system },
      { role: "user", content: user },
    ];
    const format = takesSchema
      ? { type: "json_schema", json_schema: { name: "reply", strict: true, schema } }
      : undefined;
    const reply = await postToModel(url, { model, temperature, messages, response_format: format }, options);
    if (format && [400, 422].includes(reply.status) && /response_format|json_schema/.test(reply.body)) {
      // The prompt describes the reply too, so a server without structured output still works.
      takesSchema = false;
      return complete(prompt);
    }
    return completionIn(reply, system + user);
  };
}

export function completionIn(reply: HttpReply, prompt: string): Completion {
  const { model, choices, usage, system_fingerprint: server } = readBody(reply);
  const [{ finish_reason: finish, error, message }] = choices;
  const tokens = usage ? { input: usage.prompt_tokens, output: usage.completion_tokens } : null;
  if (finish === "error" || error) {
    const problem = `its reply broke off (${excerpt(error?.message ?? "", 400) || "no message"}).`;
    throw billed(new PassingOutageError("model_unavailable", problem), tokens);
  }
  if (tokens && wasCut(prompt, tokens.input, server === "fp_ollama"))
    throw billed(promptCut(`it cut the prompt to ${count(tokens.input, "token")}, so its reply was not used`), tokens);
  if (finish === "length") throw cutShort(finish, tokens);
  if (finish === "content_filter" || message?.refusal) throw withheld(message?.refusal || "content_filter", tokens);
  return { text: message?.content ?? "", tokens, version: model ?? null };
}

function readBody(reply: HttpReply): z.infer<typeof chatCompletion> {
  if (reply.status !== 200) throw httpFailure(reply);
  let parsed: z.infer<typeof replyBody>;
  try {
    parsed = replyBody.parse(JSON.parse(reply.body));
  } catch {
    const step = inSetup("Check OPENAI_BASE_URL.", "Check its Base URL under Settings, which often ends in /v1.");
    throw new PassingOutageError("model_unavailable", "its reply is not a chat completion.", undefined, step);
  }
  if ("choices" in parsed) return parsed;
  // OpenRouter has sent its 200 by the time that a model fails, and gives the true status in the body.
  const status = Number(parsed.error.code);
  throw httpFailure({ ...reply, status: status >= 400 && status < 600 ? status : 502 });
}
