import type { Parser } from "../parser.js";
import type { ColumnRef, Output, Resolver } from "../resolve.js";
import { bodyOf, identifier, isQuery, kindOf, type Node, rewrite } from "../tree.js";
import { everyNode } from "./spell-out.js";

/** An expression that is built from expressions doubles at each step, so larger ones are given up. */
const MAX_PARTS = 200;

/** An expression that can be worked out from one row of one table. With no columns, it is a constant. */
export interface Operand {
  readonly node: Node;
  readonly columns: readonly ColumnRef[];
}

/** Writes a query's expressions in terms of base tables. Each has one form for each branch of a UNION, or none. */
export class Operands {
  readonly #resolver: Resolver;
  readonly #parser: Parser;
  readonly #known = new Map<Node, readonly Operand[]>();

  constructor(resolver: Resolver, parser: Parser) {
    this.#resolver = resolver;
    this.#parser = parser;
  }

  of(node: Node): readonly Operand[] {
    const forms = this.#known.get(node) ?? this.#forms(node);
    this.#known.set(node, forms);
    return forms;
  }

  ofOutput({ branches, item, ref }: Output): readonly Operand[] {
    if (!branches) return item ? this.of(item) : ref ? [this.#column(ref)] : [];
    const forms = branches.map((branch) => this.ofOutput(branch));
    return forms.some(({ length }) => length === 0) || forms.flat().length > MAX_PARTS ? [] : forms.flat();
  }

  #forms(node: Node): readonly Operand[] {
    const { outputs, uses, quotedText } = this.#resolver;
    const [output, use] = [outputs.get(node), uses.get(node)];
    if (output) return this.ofOutput(output);
    if (use) return [this.#column(use)];
    if (quotedText.has(node)) {
      const text = this.#parser.quote.literal({ type: "text", value: identifier(bodyOf(node).name) ?? "" });
      return [{ node: this.#parser.expression(text), columns: [] }];
    }
    const isName = (part: Node): boolean =>
      outputs.has(part) || uses.has(part) || ["column", "star"].includes(kindOf(part)) || isQuery(part);
    if (isName(node)) return [];
    const names = everyNode(node, (part) => !isName(part)).filter(isName);
    const forms = names.length > MAX_PARTS ? [[]] : names.map((name) => this.of(name));
    if (forms.some(({ length }) => length === 0)) return [];
    const branches = Array.from({ length: Math.max(1, ...forms.map(({ length }) => length)) }, (_, branch): Operand => {
      const chosen = forms.flatMap((own) => own[branch] ?? own[0] ?? []);
      const columns = chosen.flatMap((form) => form.columns);
      if (columns.length > MAX_PARTS) return { node, columns };
      const rewrites = names.map((name, i) => [name, () => this.#bracketed(chosen[i]?.node ?? name)] as const);
      return { node: rewrite(node, rewrites), columns };
    });
    const isPlain = ({ columns }: Operand): boolean =>
      columns.length <= MAX_PARTS && columns.every(({ table }) => table === columns[0]?.table);
    return branches.every(isPlain) ? branches : [];
  }

  #column({ table, column }: ColumnRef): Operand {
    return { node: this.#parser.expression(this.#parser.quote.name(column)), columns: [{ table, column }] };
  }

  #bracketed(node: Node): Node {
    return ["column", "literal"].includes(kindOf(node))
      ? node
      : { paren: { ...bodyOf(this.#parser.expression("(1)")), this: node } };
  }
}
