import { FinishReason, type GenerateContentResponse, GoogleGenAI } from "@google/genai";
import { OutageError } from "../core/errors.js";
import type { Egress } from "../io/net/http.js";
import { httpFailure, postToModel } from "./http-failure.js";
import { type Completion, cutShort, PassingOutageError, type Prompt, type Provider, withheld } from "./provider.js";

export interface GeminiOptions extends Egress {
  readonly model: string;
  readonly apiKey: string;
  readonly baseUrl: URL;
  readonly timeoutSeconds: number;
  readonly temperature: number | undefined;
}

export class GeminiProvider implements Provider {
  readonly #client: GoogleGenAI;
  readonly #options: GeminiOptions;

  constructor(options: GeminiOptions) {
    this.#options = options;
    // Everything is spelt out: the SDK would otherwise take it from the environment, or from its release.
    this.#client = new GoogleGenAI({
      apiKey: options.apiKey,
      vertexai: false,
      httpOptions: { baseUrl: options.baseUrl.href, apiVersion: "v1beta" },
    });
  }

  async complete(prompt: Prompt): Promise<Completion> {
    const response = await this.#send(prompt);
    const usage = response.usageMetadata;
    const output = (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0);
    const tokens = usage ? { input: usage.promptTokenCount ?? 0, output } : null;
    const blocked = response.promptFeedback?.blockReason;
    if (blocked) throw withheld(`the prompt was blocked: ${blocked}`, tokens);
    const [candidate] = response.candidates ?? [];
    const finish = candidate?.finishReason ?? FinishReason.STOP;
    if (finish === FinishReason.MAX_TOKENS) throw cutShort(finish, tokens);
    if (finish !== FinishReason.STOP) throw withheld(finish, tokens);
    return {
      text: (candidate?.content?.parts ?? []).map((part) => (part.thought ? "" : (part.text ?? ""))).join(""),
      tokens,
      version: response.modelVersion ?? null,
    };
  }

  async #send({ system, user, schema }: Prompt): Promise<GenerateContentResponse> {
    // The SDK words the request and reads the reply. Proxy, fence, deadline and errors are as for any other model.
    const post: typeof fetch = async (url, init) => {
      const headers = Object.fromEntries(new Headers(init?.headers));
      const reply = await postToModel(new URL(String(url)), JSON.parse(String(init?.body)), {
        ...this.#options,
        headers,
      });
      if (reply.status !== 200) throw httpFailure(reply);
      return new Response(reply.body);
    };
    try {
      return await this.#client.models.generateContent({
        model: this.#options.model,
        contents: user,
        config: {
          systemInstruction: system,
          responseMimeType: "application/json",
          responseJsonSchema: schema,
          ...(this.#options.temperature !== undefined && { temperature: this.#options.temperature }),
          httpOptions: { fetch: post },
        },
      });
    } catch (error) {
      if (error instanceof OutageError) throw error;
      throw new PassingOutageError("model_unavailable", "its reply is not Gemini's. Check GOOGLE_GEMINI_BASE_URL.");
    }
  }
}
