/** An offer of help goes with a greeting or a refusal, and asks nothing about the question. */
const COURTESY = /\b(?:(?:any|some)thing else|(?:can|may) I (?:help|assist)|like to know)\b[^?.!\n]{0,80}\?/gi;
/** A question may be put as a request. "Let me know if you need more" is none. */
const REQUEST = [
  /(?:^|[.!:,;\n] ?|\b(?:please|kindly) )(?:clarify|specify)\b/i,
  /\b(?:tell me|let me know|need to know|need you to \w+|please (?:say|state|confirm|indicate|choose|pick|select|explain)) (?:which|whether|what you mean|who you mean|one of|if you mean)\b/i,
  /\bI need (?:some |more |a )?clarification\b/i,
];

/** Whether a reply that has no query puts a question to the user. */
export function asksBack(words: string): boolean {
  return /\?(?!\w)|[？؟]/.test(words.replace(COURTESY, "")) || REQUEST.some((form) => form.test(words));
}
