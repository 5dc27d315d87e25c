import { z } from "zod";
import { type HttpReply, networkProblem, postJson } from "../io/http.js";
import type { Fence } from "../io/network.js";
import { httpFailure } from "./http-failure.js";
import { type Completion, cutShort, PassingOutageError, type Prompt, type Provider, withheld } from "./provider.js";

export interface OpenAiOptions {
  readonly model: string;
  /** Local servers need none. */
  readonly apiKey: string | undefined;
  readonly baseUrl: URL;
  readonly timeoutSeconds: number;
  readonly fence: Fence | undefined;
  readonly temperature: number | undefined;
}

const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
    refusal: z.string().nullish(),
  }),
});
const chatCompletion = z.object({
  model: z.string().nullish(),
  choices: z.tuple([choice], choice),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish().catch(null),
});

/** Chat Completions, as OpenAI, Ollama, vLLM and llama.cpp serve it. */
export class OpenAiProvider implements Provider {
  readonly #options: OpenAiOptions;
  #takesSchema = true;

  constructor(options: OpenAiOptions) {
    this.#options = options;
  }

  async complete(prompt: Prompt): Promise<Completion> {
    const withSchema = this.#takesSchema;
    const reply = await this.#send(prompt, withSchema);
    if (withSchema && [400, 422].includes(reply.status) && /response_format|json_schema/.test(reply.body)) {
      // The prompt describes the reply too, so a server without structured output still works.
      this.#takesSchema = false;
      return this.complete(prompt);
    }
    if (reply.status !== 200) throw httpFailure(reply);
    const { model, choices, usage } = parseBody(reply.body);
    const [{ finish_reason: finish, message }] = choices;
    const tokens = usage ? { input: usage.prompt_tokens, output: usage.completion_tokens } : null;
    if (finish === "length") throw cutShort(finish, tokens);
    if (finish === "content_filter" || message.refusal) throw withheld(message.refusal || "content_filter", tokens);
    const content = message.content ?? "";
    return {
      text: typeof content === "string" ? content : content.map(({ text }) => text ?? "").join(""),
      tokens,
      version: model ?? null,
    };
  }

  async #send({ system, user, schema }: Prompt, withSchema: boolean): Promise<HttpReply> {
    const { model, apiKey, baseUrl, timeoutSeconds, temperature, fence } = this.#options;
    const url = new URL(baseUrl);
    url.pathname = `${url.pathname.replace(/\/+$/, "")}/chat/completions`;
    const body = {
      model,
      temperature,
      messages: [
        { role: "system", content: system },
        { role: "user", content: user },
      ],
      ...(withSchema && {
        response_format: { type: "json_schema", json_schema: { name: "reply", strict: true, schema } },
      }),
    };
    try {
      return await postJson(url, body, {
        headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
        timeoutSeconds,
        fence,
      });
    } catch (error) {
      throw new PassingOutageError("model_unavailable", `${networkProblem(error, timeoutSeconds)}.`);
    }
  }
}

function parseBody(body: string): z.infer<typeof chatCompletion> {
  try {
    return chatCompletion.parse(JSON.parse(body));
  } catch {
    throw new PassingOutageError("model_unavailable", "its reply is not a chat completion. Check OPENAI_BASE_URL.");
  }
}
