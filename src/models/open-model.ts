import { InputError } from "../core/errors.js";
import type { CommandOptions } from "../io/command.js";
import type { Fence } from "../io/net/fence.js";
import { parseHttpUrl } from "../io/net/http.js";
import { redact, valuesNamedIn } from "../io/secrets.js";
import { CommandProvider } from "./command.js";
import type { Meter } from "./meter.js";
import { Model } from "./model.js";
import { OpenAiProvider } from "./openai.js";
import type { Provider } from "./provider.js";
import { DEFAULT_GEMINI, MODEL_FORMS, MODEL_SPEC, NO_MODEL, OPENAI_URL } from "./spec.js";

export interface ModelOptions extends CommandOptions {
  /** Undefined leaves it to the server. */
  readonly temperature?: number | undefined;
  readonly fence?: Fence | undefined;
  readonly retries: number;
  readonly maxWaitSeconds: number;
  readonly meter?: Meter | undefined;
}

/** Null for `none`. A model that cannot be used is an error, never a quiet `none`. */
export async function openModel(given: string, options: ModelOptions): Promise<Model | null> {
  if (!MODEL_SPEC.test(given)) throw new InputError("invalid_model", `"${given}" is not a model. Use ${MODEL_FORMS}.`);
  if (given === NO_MODEL) return null;
  const spec = given === "gemini" ? DEFAULT_GEMINI : given;
  const colon = spec.indexOf(":");
  const provider = await openProvider(spec.slice(0, colon), spec.slice(colon + 1).trim(), options);
  const hide = (text: string): string => redact(text, options.env, valuesNamedIn(spec, options.env));
  return new Model(hide(spec), provider, { ...options, redact: hide });
}

async function openProvider(kind: string, model: string, options: ModelOptions): Promise<Provider> {
  const { env, fence, timeoutSeconds, temperature } = options;
  const url = (variable: string, standard: string): URL => parseHttpUrl(env[variable] || standard, variable);
  const missingKey = (variable: string): InputError =>
    new InputError("missing_key", `The model ${kind}:${model} needs a key. Set ${variable}, or use --model none.`);
  if (kind === "command") return new CommandProvider(model, options);
  if (kind === "openai") {
    const apiKey = env.OPENAI_API_KEY?.trim();
    if (!apiKey && !env.OPENAI_BASE_URL) throw missingKey("OPENAI_API_KEY, or OPENAI_BASE_URL for a local server");
    const baseUrl = url("OPENAI_BASE_URL", OPENAI_URL);
    return new OpenAiProvider({ model, apiKey, baseUrl, timeoutSeconds, temperature, env, fence });
  }
  const apiKey = env.GEMINI_API_KEY?.trim();
  if (!apiKey) throw missingKey("GEMINI_API_KEY");
  const baseUrl = url("GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com");
  const { GeminiProvider } = await import("./gemini.js");
  return new GeminiProvider({ model, apiKey, baseUrl, timeoutSeconds, temperature, env, fence });
}
