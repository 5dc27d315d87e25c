import { CST, Lexer, Parser } from "yaml";
import { lineFinder } from "../files/text-file.js";
import { type ItemLimit, MAX_DEPTH, tooDeep, tooManyItems, tooManyValues } from "./bounds.js";

/** A parsed value takes about a kilobyte. */
const MAX_VALUES = 1_000_000;
/** A value with its key is eight of these. Blank lines and comments are kept too, and are no values. */
const MAX_LEXEMES = 10 * MAX_VALUES;
/** The parser looks back at no more than the last two items of a list or a map. */
const ITEMS_KEPT = 8;

/** Runs the library's parser over the text and lets go of what it has read, so that a refusal takes little memory. */
export function checkYamlBounds(path: string, text: string, limit: ItemLimit | undefined): void {
  const parser = new Parser();
  /** For each level of the parser's stack, how many items were seen there and how many of them it still has. */
  const levels: { token: CST.Token; seen: number; held: number }[] = [];
  let [values, lexemes] = [0, 0];
  for (const lexeme of new Lexer().lex(text)) {
    for (const _ of parser.next(lexeme));
    const { stack } = parser;
    // The document is at the bottom, and a scalar may be on top.
    if (stack.length > MAX_DEPTH + 2) throw tooDeep(path, lineFinder(text)(parser.offset));
    if (++lexemes > MAX_LEXEMES || values > MAX_VALUES)
      throw tooManyValues(path, null, MAX_VALUES, "That is too many for YAML. Save it as JSON, or split it.");
    const token = stack.at(-1);
    if (!CST.isCollection(token)) continue;
    let level = levels[stack.length];
    if (level?.token !== token) level = levels[stack.length] = { token, seen: 0, held: 0 };
    values += token.items.length - level.held;
    level.seen += token.items.length - level.held;
    if (token.items.length > ITEMS_KEPT) token.items.shift();
    level.held = token.items.length;
    if (limit && level.seen - (endsInItem(token) ? 0 : 1) > limit.count && isOwnList(stack))
      throw tooManyItems(path, limit);
  }
}

/** The last one may be no more than a comment, or what follows a comma. */
function endsInItem({ items }: { items: readonly CST.CollectionItem[] }): boolean {
  const last = items.at(-1);
  return Boolean(last?.key ?? last?.value ?? last?.start.some(({ type }) => type === "seq-item-ind"));
}

function isOwnList([, ...open]: readonly CST.Token[]): boolean {
  const isList = (token: CST.Token): boolean =>
    token.type === "block-seq" || (token.type === "flow-collection" && token.start.source === "[");
  return open.length <= 2 && open.findIndex(isList) === open.length - 1;
}
