/** A reasoning model's thoughts may hold drafts of its answer, and are not the answer. */
export function withoutThoughts(reply: string): string {
  return reply.replace(/^.*<\/think>/s, "").trim();
}

/** Each JSON object in a reply, whether it stands alone, in a fence or amid prose. */
export function jsonObjects(reply: string): unknown[] {
  const found: unknown[] = [];
  const starts = /\{\s*"/g;
  for (let start = starts.exec(reply); start; start = starts.exec(reply)) {
    const end = objectEnd(reply, start.index);
    if (end === undefined) break;
    // Models often leave a query's line breaks unescaped inside its string.
    const text = reply.slice(start.index, end).replace(STRING, (string) => string.replace(/[\n\r\t]/g, escapeControl));
    try {
      found.push(JSON.parse(text));
      starts.lastIndex = end;
    } catch {
      // Not JSON after all; an object inside it still may be.
    }
  }
  return found;
}

const STRING = /"(?:[^"\\]|\\.)*"/gs;

function escapeControl(character: string): string {
  return JSON.stringify(character).slice(1, -1);
}

function objectEnd(text: string, start: number): number | undefined {
  let depth = 0;
  for (const part of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[{}]/gs)) {
    if (part[0] === "{") depth++;
    if (part[0] === "}" && --depth === 0) return start + part.index + 1;
  }
  return undefined;
}
