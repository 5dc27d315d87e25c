const PLACEHOLDER =
  /^(todo|tbd|tba|fixme|xxx+|n\/?a|none|null|unknown|placeholder|(no |add |enter )?(a )?(description|comment)( here| available| provided| yet)?|(todo|tbd|fixme)\b.{0,40}|lorem ipsum\b.*|auto-?generated\b.{0,40}|)[-.?!\s]*$/i;

/** Text that stands where a description should, and says nothing. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text.trim());
}
