/** No reply nests this deep, and parsing one that does takes a great deal of memory. */
const MAX_DEPTH = 100;
/** Text that looks like JSON and is none is searched again from inside. This bounds that work, in characters. */
const MAX_WASTE = 20_000_000;
/** What a failed parse costs beyond its length, in the same measure. */
const COST_OF_FAILURE = 1000;

/** A reasoning model's thoughts may hold drafts of its answer, and are not the answer. */
export function withoutThoughts(reply: string): string {
  const end = reply.lastIndexOf("</think>");
  return (end < 0 ? reply : reply.slice(end + "</think>".length)).trim();
}

/** Each JSON object in a reply, whether it stands alone, in a fence or amid prose. None, if the search is given up. */
export function jsonObjects(reply: string): object[] {
  const found: object[] = [];
  const starts = /\{\s*"/g;
  let waste = 0;
  for (let start = starts.exec(reply); start; start = starts.exec(reply)) {
    const object = objectAt(reply, start.index);
    if (!object) break;
    try {
      found.push(JSON.parse(object.text));
      starts.lastIndex = object.end;
    } catch {
      // Not JSON after all; an object inside it still may be.
      waste += object.text.length + COST_OF_FAILURE;
      if (waste > MAX_WASTE) return [];
    }
  }
  return found;
}

/** A loop, since a regular expression for a string overflows the stack on a long one. */
function objectAt(reply: string, start: number): { text: string; end: number } | undefined {
  let [text, copied, braces, brackets] = ["", start, 0, 0];
  for (let i = start; i < reply.length && braces + brackets <= MAX_DEPTH; i++) {
    const character = reply[i];
    if (character === '"') {
      const opening = i;
      let broken = false;
      for (i++; i < reply.length && reply[i] !== '"'; i += reply[i] === "\\" ? 2 : 1) broken ||= reply.charAt(i) < " ";
      if (!broken) continue;
      // Models often leave a query's line breaks unescaped inside its string.
      text += reply.slice(copied, opening) + escapeBreaks(reply.slice(opening, i));
      copied = i;
    } else if (character === "[") brackets++;
    else if (character === "]" && brackets > 0) brackets--;
    else if (character === "{") braces++;
    else if (character === "}" && --braces === 0) return { text: text + reply.slice(copied, i + 1), end: i + 1 };
  }
  return undefined;
}

function escapeBreaks(text: string): string {
  return text.split("\n").join("\\n").split("\r").join("\\r").split("\t").join("\\t");
}
