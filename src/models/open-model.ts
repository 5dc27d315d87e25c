import { InputError } from "../core/errors.js";
import type { CommandOptions } from "../io/command.js";
import { parseHttpUrl } from "../io/net/http.js";
import { redact, valuesNamedIn } from "../io/secrets.js";
import { commandProvider } from "./command.js";
import type { ModelServer } from "./http-failure.js";
import { type Model, modelOf } from "./model.js";
import { openAiProvider } from "./openai.js";
import type { Provider } from "./provider.js";
import type { Pacing } from "./retry.js";
import { DEFAULT_GEMINI, GEMINI_URL, MODEL_FORMS, MODEL_SPEC, NO_MODEL, OPENAI_URL } from "./spec.js";

type ModelOptions = CommandOptions & Pacing & Pick<ModelServer, "temperature" | "fence">;

/** Null for `none`. A model that cannot be used is an error, never a quiet `none`. */
export async function openModel(given: string, options: ModelOptions): Promise<Model | null> {
  if (!MODEL_SPEC.test(given)) throw new InputError("invalid_model", `"${given}" is not a model. Use ${MODEL_FORMS}.`);
  if (given === NO_MODEL) return null;
  const spec = given === "gemini" ? DEFAULT_GEMINI : given;
  const colon = spec.indexOf(":");
  const provider = await openProvider(spec.slice(0, colon), spec.slice(colon + 1).trim(), options);
  const hide = (text: string): string => redact(text, options.env, valuesNamedIn(spec, options.env));
  return modelOf(hide(spec), provider, options, hide);
}

async function openProvider(kind: string, model: string, options: ModelOptions): Promise<Provider> {
  const { env } = options;
  const url = (variable: string, standard: string): URL => parseHttpUrl(env[variable] || standard, variable);
  const missingKey = (variable: string, local?: string): InputError =>
    new InputError("missing_key", `The model ${kind}:${model} needs a key.`, {
      sentence: `Set ${variable}${local ? `, or ${local} for a local server` : ""}, or use --model none.`,
      operator: `Start the server with ${variable}${local ? ` or ${local}` : ""} set, or put "model: none" in metamend.yaml.`,
      web: "Save one under Settings, or choose None as the provider.",
    });
  if (kind === "command") return commandProvider(model, options);
  if (kind === "openai") {
    const apiKey = env.OPENAI_API_KEY?.trim();
    if (!apiKey && !env.OPENAI_BASE_URL) throw missingKey("OPENAI_API_KEY", "OPENAI_BASE_URL");
    return openAiProvider({ ...options, model, apiKey, baseUrl: url("OPENAI_BASE_URL", OPENAI_URL) });
  }
  const apiKey = env.GEMINI_API_KEY?.trim();
  if (!apiKey) throw missingKey("GEMINI_API_KEY");
  const baseUrl = url("GOOGLE_GEMINI_BASE_URL", GEMINI_URL);
  return (await import("./gemini.js")).geminiProvider({ ...options, model, apiKey, baseUrl });
}
