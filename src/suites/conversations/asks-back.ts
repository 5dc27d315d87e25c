/** An offer of help goes with a greeting or a refusal, and asks nothing about the question. */
const COURTESY = /\b(?:(?:any|some)thing else|(?:can|may) I (?:help|assist)|like to know)\b[^?.!\n]{0,80}\?/gi;

/** Whether a reply that has no query puts a question to the user. */
export function asksBack(words: string): boolean {
  return /\?(?!\w)|[？؟]/.test(words.replace(COURTESY, ""));
}
