const PLACEHOLDER =
  /^(todo|tbd|tba|fixme|xxx+|n\/?a|none|null|unknown|placeholder|(no |add |enter )?(a )?(description|comment)( here| available| provided| yet)?|(todo|tbd|fixme)\W+(add|write|describe|document|fill)\b[\w ]{0,30}|lorem ipsum\b.*|auto-?generated( description| comment| by \w+)?|)[-.?!\s]*$/i;

/** Text that stands where a description should, and says nothing. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text.trim());
}
