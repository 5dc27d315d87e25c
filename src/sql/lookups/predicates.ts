import { type Call, type Expr, isCall, type Node, type Span, splice } from "../syntax/tree.js";

const NEGATIVE = /^(<>|!=|!~.*)$/;
const EQUAL = /^(==?|<>|!=)$/;
const MATCH =
  /^(is|<=>|in|i?like|glob|similar|regexp|rlike|!?~+\*?|\^@|@>|<@|&&|regexp_(i?like|(full_)?match(es)?)|contains|(starts|ends)_?with|(array|list)_(contains|has|overlaps)\w*|find_in_set|prefix|suffix)$/;

/** A condition that looks for something. */
export interface Test {
  /** Where the query has it. */
  readonly node: Expr;
  /** `=` for equality, whichever way it is spelt and whether or not it is negative. */
  readonly name: string;
  readonly sides: readonly Expr[];
  /** It is true where it finds nothing, as `<>` is. */
  readonly negative: boolean;
  /** It is a WHEN of this `CASE x`, and so has no text of its own. */
  readonly choice?: Call;
}

/** The conditions among these nodes, which are in the order of `everyNode`. */
export function testsAmong(nodes: readonly Node[]): Test[] {
  const negated = new Set(
    nodes.flatMap((node) => (isCall(node, "not") && node.args.filter(({ start }) => start === node.start)) || []),
  );
  return nodes.flatMap((node): Test | Test[] => {
    if (node.kind !== "call") return [];
    const { name, args: sides } = node;
    const [first] = sides;
    if (name === "case of" && first)
      return whensOf(node).map((when) => ({
        node: when,
        name: "=",
        sides: [first, when],
        negative: false,
        choice: node,
      }));
    const looks = EQUAL.test(name) || MATCH.test(name) || (name === ">" && isPosition(first));
    return looks
      ? { node, name: EQUAL.test(name) ? "=" : name, sides, negative: NEGATIVE.test(name) || negated.has(node) }
      : [];
  });
}

function isPosition(expr: Expr | undefined): boolean {
  return isCall(expr, "position", "strpos", "instr", "locate");
}

function whensOf({ args }: Call): Expr[] {
  return args.filter((_, i) => i % 2 === 1 && i < args.length - 1);
}

/** Whether something else can make up for what is inside the node, as the other side of an OR can. */
export function offersAnother(node: Node): boolean {
  if (node.kind === "query") return node.parts.slice(1).some(({ operator }) => operator !== "intersect");
  return (
    isCall(node, "or", "not") || (isCall(node, "case", "case of") && node.args.length > (node.name === "case" ? 3 : 4))
  );
}

/** The query in which these find every row. */
export function succeeding(tests: readonly Test[], text: string): string {
  const textOf = ({ start, end }: Span): string => text.slice(start, end);
  const own = tests.map(({ node, negative }) => ({ ...node, text: negative ? "(1 = 0)" : "(1 = 1)" }));
  // `CASE x WHEN y` becomes `CASE WHEN x = y`. Of two edits of one span, the first is made.
  const searched = tests.flatMap(({ choice, sides: [subject] }) =>
    choice && subject
      ? [
          { ...subject, text: " " },
          ...whensOf(choice).map((when) => ({ ...when, text: `(${textOf(subject)}) = (${textOf(when)})` })),
        ]
      : [],
  );
  return splice(text, [...own, ...searched]);
}
