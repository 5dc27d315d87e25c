import { createRequire } from "node:module";
import type { Token } from "prismjs";
import type { Piece } from "../word-diff.js";

const LANGUAGES: Readonly<Record<string, string>> = { sql: "sql", py: "python", yml: "yaml", patch: "diff" };
/** The style sheet's marks, each with the kinds of Prism's tokens that get it. */
const MARKS = Object.entries({
  keyword: ["keyword", "boolean", "key", "coord"],
  function: ["function", "decorator"],
  string: ["string", "triple-quoted-string", "inserted-sign"],
  number: ["number"],
  comment: ["comment"],
  gone: ["deleted-sign"],
});

/** A file's text in marked pieces, by the ending of its name. */
export function filePieces(path: string, text: string): Piece[] {
  const language = LANGUAGES[path.split(".").at(-1) ?? ""];
  if (!language) return [{ text, mark: null }];
  const require = createRequire(import.meta.url);
  const prism: typeof import("prismjs") = require("prismjs");
  require(`prismjs/components/prism-${language}.js`);
  const flat = (part: Token["content"], mark: string | null): Piece[] => {
    if (typeof part === "string") return [{ text: part, mark }];
    return Array.isArray(part)
      ? part.flatMap((inner) => flat(inner, mark))
      : flat(part.content, mark ?? MARKS.find(([, kinds]) => kinds.includes(part.type))?.[0] ?? null);
  };
  return flat(prism.tokenize(text, prism.languages[language] ?? {}), null);
}
