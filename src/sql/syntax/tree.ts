/** A stretch of a query's text. Every node has one, so that an experiment changes those words and no others. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type Expr = Name | Constant | Call | Subquery | Star;

export interface Name extends Span {
  readonly kind: "name";
  readonly path: readonly string[];
  /** Its last part is in quotes. */
  readonly quoted: boolean;
}

interface Constant extends Span {
  readonly kind: "constant";
  readonly type: "text" | "number" | "boolean" | "null";
  readonly value: string;
}

/**
 * A function, an operator or a special form, by its name in lower case. Brackets are `()`. A CASE has its tests and
 * results in turn, and then its ELSE. `NOT IN` and its like are a `not` around the test.
 */
export interface Call extends Span {
  readonly kind: "call";
  readonly name: string;
  readonly args: readonly Expr[];
  /** The type of a cast, the unit of an interval, the field of an EXTRACT or a struct. */
  readonly word?: string | undefined;
  readonly distinct?: boolean;
  readonly filter?: Expr | undefined;
  readonly order?: readonly Sort[];
  readonly over?: Window | undefined;
}

export interface Subquery extends Span {
  readonly kind: "subquery";
  readonly query: Query;
}

export interface Star extends Span {
  readonly kind: "star";
  /** What stands before it: a table, or a struct. */
  readonly path: readonly string[];
  readonly except: readonly string[];
  readonly replace: readonly Item[];
  readonly renames: boolean;
}

export interface Sort {
  readonly expr: Expr;
  readonly descending: boolean;
  /** It says where NULL goes. */
  readonly placesNull: boolean;
}

export interface Window extends Span {
  /** The named window that it is, or builds on. */
  readonly name: string | undefined;
  readonly partition: readonly Expr[];
  readonly order: readonly Sort[];
  /** The amounts in its frame. */
  readonly frame: readonly Expr[];
}

export interface Item extends Span {
  readonly expr: Expr;
  readonly alias: string | undefined;
}

export interface From {
  /** A name is a table, a view or a CTE. A call is a table function. */
  readonly what: Name | Subquery | Call;
  readonly alias: string | undefined;
  /** The aliases of a pivot on it, and of the brackets around it. */
  readonly outerAliases: readonly string[];
  readonly columns: readonly string[];
  /** Its rows and columns are turned, by a clause after it or by a statement of its own. */
  readonly pivot?: "clause" | "statement" | undefined;
  /** The words before JOIN, such as `left` or `natural`. */
  readonly join: readonly string[];
  readonly on: Expr | undefined;
  readonly using: readonly string[];
}

export interface Select {
  readonly kind: "select";
  readonly distinct: boolean;
  readonly distinctOn: readonly Expr[];
  readonly items: readonly Item[];
  readonly from: readonly From[];
  /** Its WHERE, HAVING and QUALIFY. */
  readonly filters: readonly Expr[];
  readonly groups: readonly Expr[] | "all";
  readonly windows: ReadonlyMap<string, Window>;
}

export interface Cte extends Span {
  readonly name: string;
  readonly columns: readonly string[];
  readonly query: Query;
  /** A SEARCH or CYCLE clause gives it further columns. */
  readonly extended: boolean;
}

export interface Part {
  /** The UNION or its like that stands before it. */
  readonly operator: string | undefined;
  /** It keeps repeated rows. */
  readonly all?: boolean;
  readonly byName?: boolean;
  readonly body: Select | Query;
}

/** A LIMIT, OFFSET or FETCH clause. */
export interface Limit extends Span {
  readonly word: string;
  readonly amounts: readonly Expr[];
}

export interface Query extends Span {
  readonly kind: "query";
  readonly ctes: readonly Cte[];
  readonly recursive: boolean;
  readonly parts: readonly Part[];
  readonly order: readonly Sort[];
  readonly limits: readonly Limit[];
}

export type Node = Expr | Query | Select;

function sorted(sorts: readonly Sort[] = []): Expr[] {
  return sorts.map(({ expr }) => expr);
}

export function inWindow(window: Window | undefined): Expr[] {
  return window ? [...window.partition, ...sorted(window.order), ...window.frame] : [];
}

/** A call's arguments, and what its own ORDER BY, FILTER and OVER have. */
export function operandsOf({ args, order, filter, over }: Call): Expr[] {
  return [...args, ...sorted(order), ...(filter ? [filter] : []), ...inWindow(over)];
}

/** What a SELECT has after its FROM, and its DISTINCT ON. */
export function clausesOf({ filters, groups, distinctOn, windows }: Select): Expr[] {
  return [...filters, ...(groups === "all" ? [] : groups), ...distinctOn, ...[...windows.values()].flatMap(inWindow)];
}

function childrenOf(node: Node): readonly Node[] {
  switch (node.kind) {
    case "call":
      return operandsOf(node);
    case "subquery":
      return [node.query];
    case "star":
      return node.replace.map(({ expr }) => expr);
    case "query":
      return [...node.parts.map(({ body }) => body), ...sorted(node.order), ...node.ctes.map(({ query }) => query)];
    case "select":
      return [
        ...node.items.map(({ expr }) => expr),
        ...node.from.flatMap(({ what, on }) => (on ? [what, on] : what)),
        ...clausesOf(node),
      ];
    default:
      return [];
  }
}

/** The outer nodes first, and leaving out what is inside one that `enters` refuses. */
export function everyNode(root: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const nodes = [root];
  for (const node of nodes) if (enters(node)) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

export function isCall<Name extends string>(
  node: Node | undefined,
  ...names: readonly Name[]
): node is Call & { readonly name: Name } {
  return node?.kind === "call" && names.includes(node.name as Name);
}

/** Other text for one span. */
export interface Edit extends Span {
  readonly text: string;
}

/** Makes the edits. One that lies inside another is dropped. */
export function splice(text: string, edits: readonly Edit[]): string {
  let [done, place] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (edit.start < place) continue;
    done += text.slice(place, edit.start) + edit.text;
    place = edit.end;
  }
  return done + text.slice(place);
}

export function contains(outer: Span | undefined, inner: Span | undefined): boolean {
  return outer !== undefined && inner !== undefined && outer.start <= inner.start && inner.end <= outer.end;
}
