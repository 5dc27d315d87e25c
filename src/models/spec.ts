import type { Environment } from "../io/command.js";

export const NO_MODEL = "none";
export const MODEL_SPEC = /^(none|gemini|(gemini|openai|command):\s*\S.*)$/s;
export const MODEL_FORMS = "gemini:NAME, openai:NAME, command:CMD or none";
export const DEFAULT_GEMINI = "gemini:gemini-flash-latest";
export const GEMINI_URL = "https://generativelanguage.googleapis.com";
export const OPENAI_URL = "https://api.openai.com/v1";

export function defaultModel(env: Environment): string {
  return env.GEMINI_API_KEY?.trim() ? DEFAULT_GEMINI : NO_MODEL;
}
