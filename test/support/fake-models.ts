import { Meter } from "../../src/models/meter.js";
import { openModel } from "../../src/models/open-model.js";

// Each API's replies, for loopback fakes. `finish` is "stop", "length" or "recitation".

const asText = (content) => (typeof content === "object" && content !== null ? JSON.stringify(content) : content);

export const gemini = {
  spec: "gemini:fake-1",
  env: (url, key) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key }),
  reply: (content, finish = "stop") => ({
    body: {
      candidates: [
        {
          content: { role: "model", ...(content && { parts: [{ text: asText(content) }] }) },
          finishReason: { stop: "STOP", length: "MAX_TOKENS", recitation: "RECITATION" }[finish],
        },
      ],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 15, thoughtsTokenCount: 5 },
      modelVersion: "fake-1-0301",
    },
  }),
  withheld: /RECITATION/,
  blocked: { reply: { body: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } }, reason: /PROHIBITED_CONTENT/ },
  slowDown: (seconds) => ({
    status: 429,
    body: {
      error: {
        code: 429,
        status: "RESOURCE_EXHAUSTED",
        message: "You exceeded your current quota.",
        details: [
          { violations: [{ quotaId: "GenerateRequestsPerMinutePerProjectPerModel" }] },
          { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${seconds}s` },
        ],
      },
    },
  }),
  quotaSpent: {
    status: 429,
    body: {
      error: {
        code: 429,
        message: "You exceeded your current quota.",
        details: [{ violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] }, { retryDelay: "1s" }],
      },
    },
  },
};

export const openai = {
  spec: "openai:fake-1",
  env: (url, key) => ({ OPENAI_BASE_URL: `${url}/v1/`, OPENAI_API_KEY: key }),
  reply: (content, finish = "stop") => ({
    body: {
      model: "fake-1-0301",
      choices: [
        { message: { content: asText(content) }, finish_reason: finish === "recitation" ? "content_filter" : finish },
      ],
      usage: { prompt_tokens: 100, completion_tokens: 20 },
    },
  }),
  withheld: /content_filter/,
  blocked: {
    reply: { body: { choices: [{ message: { content: null, refusal: "Against policy" }, finish_reason: "stop" }] } },
    reason: /Against policy/,
  },
  slowDown: (seconds) => ({
    status: 429,
    body: { error: { message: `Rate limit reached. Please try again in ${seconds}s.` } },
  }),
  quotaSpent: {
    status: 429,
    body: { error: { message: "You exceeded your current quota.", code: "insufficient_quota" } },
  },
};

/** Ollama's OpenAI endpoint. A prompt that is longer than its window is cut in silence: to half of it, or in older releases to all of it. */
export const ollama = {
  ...openai,
  replyTo({ body }, content, { window = 4096, older = false } = {}) {
    const text = body.messages.map((message) => message.content).join("\n");
    const dense = text.match(/\p{Script=Han}/gu)?.length ?? 0;
    const tokens = Math.ceil((text.length - dense) / 4 + dense * 0.75);
    const kept = tokens <= window ? tokens : older ? window : window / 2 + 2;
    const usage = { prompt_tokens: kept, completion_tokens: 20 };
    return { body: { ...openai.reply(content).body, system_fingerprint: "fp_ollama", usage } };
  },
  tooLong: {
    status: 400,
    body: {
      error: {
        message: "the prompt is longer than the context length currently available to the model",
        type: "invalid_request_error",
      },
    },
  },
};

/** Once a model has begun, OpenRouter has sent its 200, and an error can only be in the body. */
export const openRouter = {
  ...openai,
  brokeOff(content, error) {
    const { body } = openai.reply(content, "error");
    return { body: { ...body, choices: [{ ...body.choices[0], error }] } };
  },
  failed: (code, message, metadata) => ({ body: { error: { code, message, metadata } } }),
  flagged: (input) => ({
    status: 403,
    body: {
      error: {
        code: 403,
        message: "This model requires moderation, and your input was flagged",
        metadata: { reasons: ["violence"], flagged_input: input, provider_name: "Fake", model_slug: "fake/fake-1" },
      },
    },
  }),
};

/** A model with no project around it, and hardly a pause between tries. */
export function bareModel(spec, env, options) {
  const pacing = { meter: new Meter(), retries: 2, maxWaitSeconds: 0.01 };
  return openModel(spec, { cwd: ".", env, timeoutSeconds: 20, ...pacing, ...options });
}
