import { quickParse } from "../../io/formats/data-file.js";

/**
 * dbt writes a project's `.nan` and `.inf` as Python does, as bare words that JSON does not have. In its artifacts
 * they are read as text. Any other file is held to JSON.
 */
export function parseDbtJson(path: string, text: string): unknown {
  const mayHaveWords = text.includes('"dbt_schema_version"') && /NaN|Infinity/.test(text);
  return quickParse(path, mayHaveWords ? quoteWords(text) : text);
}

function quoteWords(text: string): string {
  const pieces: string[] = [];
  let [from, quoted] = [0, false];
  for (const { 0: mark, index } of text.matchAll(/\\.|"|NaN|-?Infinity/g)) {
    if (mark === '"') quoted = !quoted;
    else if (!quoted && !mark.startsWith("\\")) {
      pieces.push(text.slice(from, index), `"${mark}"`);
      from = index + mark.length;
    }
  }
  return pieces.join("") + text.slice(from);
}
