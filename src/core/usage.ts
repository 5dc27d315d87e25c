/** What calls to a model or an agent came to. */
export interface Usage {
  readonly calls: number;
  /** Null where the provider does not count. */
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
}

export const NO_USAGE: Usage = { calls: 0, inputTokens: null, outputTokens: null };

/** Null only if both are. */
function addKnown(a: number | null, b: number | null): number | null {
  return a === null ? b : a + (b ?? 0);
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    inputTokens: addKnown(a.inputTokens, b.inputTokens),
    outputTokens: addKnown(a.outputTokens, b.outputTokens),
  };
}

/** `input` and `output` are for a million tokens, and `call` is for one call. */
export interface Price {
  readonly input: number;
  readonly output: number;
  readonly call: number;
  readonly currency: string;
}

/** Null with no price, and where the price is by tokens that nobody counted. */
export function costOf({ calls, inputTokens, outputTokens }: Usage, price: Price | null): number | null {
  if (!price || (calls > 0 && inputTokens === null && price.input + price.output > 0)) return null;
  const cost = calls * price.call + ((inputTokens ?? 0) * price.input + (outputTokens ?? 0) * price.output) / 1e6;
  return Number(cost.toPrecision(12));
}

/** A common rule of thumb, on the safe side: 3.5 ASCII characters a token, and one for any other character. */
export function estimateTokens(text: string): number {
  const other = Buffer.byteLength(text) === text.length ? 0 : (text.match(/\P{ASCII}/gu)?.length ?? 0);
  return Math.ceil((text.length + 1 - other) / 3.5) + other;
}
