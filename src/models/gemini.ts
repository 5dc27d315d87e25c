import { FinishReason, type GenerateContentResponse, GoogleGenAI } from "@google/genai";
import { inSetup, OutageError } from "../core/errors.js";
import { httpFailure, type ModelServer, postToModel } from "./http-failure.js";
import { type Completion, cutShort, PassingOutageError, type Provider, withheld } from "./provider.js";

export function geminiProvider(server: ModelServer): Provider {
  const { model, apiKey, baseUrl, temperature } = server;
  // The SDK words the request and reads the reply. Proxy, fence, deadline and errors are as for any other model.
  const post: typeof fetch = async (url, init) => {
    const headers = Object.fromEntries(new Headers(init?.headers));
    const reply = await postToModel(new URL(String(url)), JSON.parse(String(init?.body)), { ...server, headers });
    if (reply.status !== 200) throw httpFailure(reply);
    return new Response(reply.body);
  };
  // Everything is spelt out: the SDK would otherwise take it from the environment, or from its release.
  const httpOptions = { baseUrl: baseUrl.href, apiVersion: "v1beta" };
  const { models } = new GoogleGenAI({ apiKey, vertexai: false, httpOptions });
  return async ({ system, user, schema }) => {
    const config = {
      systemInstruction: system,
      responseMimeType: "application/json",
      responseJsonSchema: schema,
      temperature,
      httpOptions: { fetch: post },
    };
    const response = await models.generateContent({ model, contents: user, config }).catch((error: unknown) => {
      if (error instanceof OutageError) throw error;
      const step = inSetup(
        "Check GOOGLE_GEMINI_BASE_URL.",
        "Try again, and tell this server's operator if it goes on.",
      );
      throw new PassingOutageError("model_unavailable", "its reply is not Gemini's.", undefined, step);
    });
    return completionIn(response);
  };
}

function completionIn(response: GenerateContentResponse): Completion {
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
