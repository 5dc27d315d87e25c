import { inSetup, OutageError } from "../core/errors.js";
import { estimateTokens } from "../core/usage.js";

/** Text runs to about four characters a token, and hardly ever to this. */
const MOST_CHARACTERS_PER_TOKEN = 6;
/** No window is smaller. Other servers give such a count where they leave out what they had cached. */
const SMALLEST_CUT = 1000;

/**
 * Whether a server that counted `read` tokens must have dropped a part of the prompt. Ollama does so in silence, from
 * the start, where the instructions are.
 */
export function wasCut(prompt: string, read: number, isOllama: boolean): boolean {
  if (read < (isOllama ? 1 : SMALLEST_CUT)) return false;
  // Padding and ruled lines take few tokens.
  if (read * MOST_CHARACTERS_PER_TOKEN < prompt.replace(/(.)\1{2,}/gs, "$1").length) return true;
  if (!isOllama || read < SMALLEST_CUT) return false;
  // Windows are powers of two. Older releases keep a whole one, and newer ones half of it and the first few tokens.
  const over = read - 2 ** Math.round(Math.log2(read));
  return over >= -1 && over <= 4 && estimateTokens(prompt) > read * (over > 0 ? 1.5 : 1);
}

/** An answer to a part of the catalog says nothing about the catalog. */
export function promptCut(what: string): OutageError {
  const step = inSetup(
    "Give the server a longer context (OLLAMA_CONTEXT_LENGTH on Ollama), or lower context.tokens.",
    "Give its server a longer context, or choose a model with one under Settings.",
  );
  return new OutageError("model_prompt_cut", `${what}.`, step);
}
