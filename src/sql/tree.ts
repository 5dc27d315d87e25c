import { groupBy, isRecord } from "../core/collections.js";

/** A node of the parser's tree: an object whose one key names its kind, such as `{ eq: { left, right } }`. */
export type Node = Readonly<Record<string, unknown>>;

export function kindOf(node: Node | undefined): string {
  const keys = Object.keys(node ?? {});
  return keys.length === 1 ? (keys[0] ?? "") : "";
}

/** The object at a path below any object. */
export function at(value: unknown, ...path: readonly string[]): Node | undefined {
  const found = path.reduce((item, key) => (isRecord(item) ? item[key] : undefined), value);
  return isRecord(found) ? found : undefined;
}

export function bodyOf(node: Node | undefined): Node {
  return at(node, kindOf(node)) ?? {};
}

export function nodesIn(value: unknown): Node[] {
  return Array.isArray(value) ? value.flat().filter(isRecord) : isRecord(value) ? [value] : [];
}

/** The text of an identifier. */
export function identifier(value: unknown): string | undefined {
  return isRecord(value) && typeof value.name === "string" ? value.name : undefined;
}

export function isQuery(node: Node | undefined): boolean {
  return ["select", "union", "intersect", "except", "subquery"].includes(kindOf(node));
}

/** The node and all below it, down to and including any subquery but not inside it. */
export function descend(node: Node): Node[] {
  const found: Node[] = [];
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    found.push(next);
    if (!isQuery(next)) for (const below of Object.values(next).flatMap(nodesIn).reverse()) pending.push(below);
  }
  return found;
}

/** Looks through nodes of these kinds, such as brackets and aliases. */
export function unwrap(node: Node, ...kinds: readonly string[]): Node {
  const inner = kinds.includes(kindOf(node)) ? at(bodyOf(node), "this") : undefined;
  return inner ? unwrap(inner, ...kinds) : node;
}

/** Changes to a tree: each node, and what becomes of it once the changes below it are made. */
export type Rewrites = readonly (readonly [Node, (node: Node) => Node])[];

export function rewrite(root: Node, rewrites: Rewrites): Node {
  const changes = groupBy(rewrites, ([target]) => target);
  const copy = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(copy) : isRecord(value) ? copyNode(value) : value;
  const copyNode = (node: Node): Node =>
    (changes.get(node) ?? []).reduce<Node>(
      (result, [, change]) => change(result),
      Object.fromEntries(Object.entries(node).map(([key, value]) => [key, copy(value)])),
    );
  return copyNode(root);
}
