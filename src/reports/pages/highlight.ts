import { createRequire } from "node:module";
import type { Token } from "prismjs";
import type { Piece } from "./markup.js";

const LANGUAGES: Readonly<Record<string, string>> = { sql: "sql", py: "python", yml: "yaml", patch: "diff" };
/** Prism's kinds of token, as the marks that the style sheet has. */
const MARKS: Readonly<Record<string, string>> = {
  ...{
    keyword: "keyword",
    boolean: "keyword",
    key: "keyword",
    coord: "keyword",
    function: "function",
    decorator: "function",
  },
  ...{ string: "string", "triple-quoted-string": "string", number: "number", comment: "comment" },
  ...{ "inserted-sign": "string", "deleted-sign": "gone" },
};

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
      : flat(part.content, mark ?? MARKS[part.type] ?? null);
  };
  return flat(prism.tokenize(text, prism.languages[language] ?? {}), null);
}
