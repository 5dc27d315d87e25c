import { ApiError, FinishReason, type GenerateContentResponse, GoogleGenAI } from "@google/genai";
import { networkProblem } from "../io/http.js";
import { httpFailure } from "./http-failure.js";
import { type Completion, cutShort, PassingOutageError, type Prompt, type Provider, withheld } from "./provider.js";

export interface GeminiOptions {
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
      httpOptions: { baseUrl: options.baseUrl.href, apiVersion: "v1beta", timeout: options.timeoutSeconds * 1000 },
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
    // The SDK's error leaves out the response's headers, where a retry delay may be.
    let headers = new Headers();
    const fetchAndKeepHeaders: typeof fetch = async (url, init) => {
      const response = await fetch(url, { ...init, redirect: "error" });
      headers = response.headers;
      return response;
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
          httpOptions: { fetch: fetchAndKeepHeaders },
        },
      });
    } catch (error) {
      if (error instanceof ApiError) throw httpFailure({ status: error.status, headers, body: error.message });
      throw new PassingOutageError("model_unavailable", `${networkProblem(error, this.#options.timeoutSeconds)}.`);
    }
  }
}
