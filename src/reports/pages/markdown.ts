import markdownIt, { type Token } from "markdown-it";
import { oneLine } from "../../core/prose.js";

// Catalog texts as Markdown, in pieces. Nothing here makes HTML: the template writes each tag, and escapes all else.

export type MarkdownPiece =
  | { readonly text: string }
  | { readonly open: string; readonly href?: string; readonly start?: string; readonly look?: string }
  | { readonly close: string };

/** Indented text and `[1]: …` are more often plain text than code and a link's address. */
const parser = markdownIt({ html: false, linkify: true }).disable(["code", "reference", "text_join"]);
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);

/** A page has its own first two levels. */
const HEADINGS: Readonly<Record<string, string>> = { h1: "h3", h2: "h3", h3: "h4", h4: "h5" };
/** Lines that only look like a heading, a quotation or a list: "# of orders", "> 5 is late", "- means a debit". */
const PLAIN_LINE = /^(\s*)(# (?:of|\p{Ll}\w*s)\b|>(?:=|\s*-?\d)|[-+*] (?:=|means\b|stands for\b))/u;
/** Before anything else, a backslash is part of a path or a pattern. */
const ESCAPED = /[`*_[\]|~$#<>+-]/;

/** An approved sentence is added right after the text, where a table would drop it and a block of code swallow it. */
const ADDED = /^( *\|.*\|| *```)\. (?=\S)(?!.*\|\s*$)/gm;

export function markdownPieces(given: string): MarkdownPiece[] {
  const text = given.replace(ADDED, "$1\n\n");
  const tokens = parser.parse(text, {});
  const starts = new Set(tokens.flatMap(({ nesting, map }) => (nesting === 1 && map ? map[0] : [])));
  const kept = text
    .split(/\r\n?|\n/)
    .map((line, i) => (starts.has(i) ? line.replace(PLAIN_LINE, "$1\\$2") : line))
    .join("\n");
  return piecesOf(kept === text ? tokens : parser.parse(kept, {}));
}

/** Its words alone, on one line. */
export function withoutMarkdown(text: string): string {
  let words = "";
  for (const piece of markdownPieces(text)) {
    if ("text" in piece) words += piece.text;
    else if ("close" in piece && /^(h\d|p|li|tr)$/.test(piece.close)) words += "\n";
    else if (!/^(a|code|em|s|strong)$/.test("open" in piece ? piece.open : piece.close)) words += " ";
  }
  const blocks = words.split("\n").map(oneLine).filter(Boolean);
  return blocks
    .map((block, i) => (i === blocks.length - 1 || /[.!?:;,]$/.test(block) ? block : `${block} ·`))
    .join(" ");
}

function piecesOf(tokens: readonly Token[]): MarkdownPiece[] {
  const literal = falseEmphasis(tokens);
  return tokens.flatMap((token): MarkdownPiece | MarkdownPiece[] => {
    const { type, nesting, content, markup, children } = token;
    const tag = HEADINGS[token.tag] ?? token.tag;
    const attribute = (name: string): string => String(token.attrGet(name) ?? "");
    if (token.hidden) return [];
    if (literal.has(token)) return { text: markup };
    if (nesting === 1) return { open: tag, href: attribute("href"), start: attribute("start") };
    if (nesting === -1) return { close: tag };
    switch (type) {
      case "inline":
        return piecesOf(children ?? []);
      case "code_inline":
      case "fence":
        return within(type === "fence" ? "pre" : "code", content);
      // Fetching an image would tell its host who reads the catalog.
      case "image":
        return within("a", `${content || "Image"} (image)`, attribute("src"));
      case "softbreak":
      case "hardbreak":
      case "hr":
        return { open: tag };
      default:
        return { text: token.info === "escape" && !ESCAPED.test(content) ? markup : content };
    }
  });
}

function within(tag: string, text: string, href = ""): MarkdownPiece[] {
  return [{ open: tag, href }, { text }, { close: tag }];
}

/** The marks that belong to arithmetic, SQL or a name: `a*b*c`, `COUNT(*) / COUNT(*)`, `__loaded__`. */
function falseEmphasis(tokens: readonly Token[]): Set<Token> {
  const [found, opened] = [new Set<Token>(), [] as number[]];
  const plain = (at: number): string => (tokens[at]?.type === "text" ? tokens[at].content : "");
  for (const [end, closer] of tokens.entries()) {
    if (closer.tag !== "em" && closer.tag !== "strong") continue;
    if (closer.nesting === 1) opened.push(end);
    const start = closer.nesting === -1 ? opened.pop() : undefined;
    if (start === undefined) continue;
    const [before, first, last, after] = [plain(start - 1), plain(start + 1), plain(end - 1), plain(end + 1)];
    const isSql = /[\p{L}\p{N}.)]$/u.test(before) || /^[\p{L}\p{N}]/u.test(after) || /^\)|^['"][\s,]/.test(first);
    const isName = closer.markup.startsWith("_") && (/_/.test(first + last) || /^__\w+$/.test(closer.markup + first));
    if (isSql || isName) found.add(closer).add(tokens[start] ?? closer);
  }
  return found;
}
