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
