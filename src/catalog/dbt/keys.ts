import { groupBy, unique } from "../../core/collections.js";
import { sameName, tablePath } from "../../core/names.js";
import type { ForeignKey, TableSchema } from "../../core/schema.js";
import { OUR_TAG } from "./our-words.js";
import { bareName, type DbtNode, isRelation, nameOf } from "./shapes.js";

type Nodes = ReadonlyMap<string, DbtNode>;

/** What dbt's own `unique`, `not_null`, `relationships` and `accepted_values` take. A project's own test of that name may filter by more. */
const ARGUMENTS = ["model", "column_name", "to", "field", "values", "quote"];

/** Warehouses that dbt builds seldom declare keys, so they are read from its constraints and tests. By node id. */
export function keyReader(all: Nodes): (id: string) => Pick<TableSchema, "primaryKey" | "foreignKeys"> {
  const tests = strictTests(all);
  const keysOf = (id: string): Pick<TableSchema, "primaryKey" | "foreignKeys"> => {
    const node = all.get(id);
    const own = (tests.get(id) ?? []).map((test) => ({
      ...test,
      type: test.test_metadata.name,
      columns: [testedColumn(test)],
    }));
    const constraints = [
      ...(node?.constraints ?? []),
      ...Object.values(node?.columns ?? {}).flatMap(({ name, constraints: its }) =>
        its.map((constraint) => ({ ...constraint, columns: [name] })),
      ),
    ].map((constraint) => ({ ...constraint, columns: constraint.columns.map(bareName) }));
    const declared = (type: string): string[][] =>
      [...constraints, ...own].filter((one) => one.type === type).map(({ columns }) => columns);

    const filled = declared("not_null").flat();
    const [candidate = [], another] = unique(declared("unique"), (columns) => columns.join().toLowerCase()).filter(
      (columns) => columns.every((column) => filled.some((other) => sameName(other, column))),
    );
    const primaryKey = unique(declared("primary_key").flat());
    const link = (columns: string[], parent: DbtNode | undefined, references: string[]): ForeignKey | [] =>
      parent && isRelation(parent) ? { columns, table: nameOf(parent), references: references.map(bareName) } : [];
    return {
      primaryKey: primaryKey.length > 0 || another ? primaryKey : candidate,
      foreignKeys: [
        ...constraints.flatMap(({ type, columns, to, to_columns, expression }) => {
          if (type !== "foreign_key") return [];
          // Before dbt 1.9, an expression such as `sales.customers (id)` named the parent.
          const [, relation = expression, listed] = /^(.*)\(([^()]*)\)\s*$/s.exec(expression) ?? [];
          const parent = all.get(calledNode(to, node?.depends_on.nodes ?? [], all) ?? "");
          const references = to ? to_columns : (listed?.split(",").map((name) => name.trim()) ?? []);
          return link(columns, parent ?? nodeAt(to || relation.trim(), all), references);
        }),
        ...own.flatMap(({ type, columns, depends_on, test_metadata: { kwargs } }) =>
          type === "relationships"
            ? link(columns, all.get(calledNode(kwargs.to, depends_on.nodes, all) ?? ""), [String(kwargs.field)])
            : [],
        ),
      ],
    };
  };
  const ids = new Map([...all].flatMap(([id, node]) => (isRelation(node) ? [[nameOf(node), id] as const] : [])));
  // A foreign key that names no columns leads to its parent's key, which the catalog may not have yet.
  const whole = (key: ForeignKey): ForeignKey =>
    key.references.length > 0 ? key : { ...key, references: keysOf(ids.get(key.table) ?? "").primaryKey };
  return (id) => {
    const { primaryKey, foreignKeys } = keysOf(id);
    return { primaryKey, foreignKeys: foreignKeys.map(whole) };
  };
}

/** The tests that say something of every row, by the id of the node that they test. */
export function strictTests(all: Nodes): ReadonlyMap<string | undefined, readonly DbtNode[]> {
  const theirs = [...all.values()].filter(({ config }) => !config.tags.includes(OUR_TAG));
  return groupBy(theirs.filter(holdsForEveryRow), (test) => testedNode(test, all));
}

export function testedColumn({ column_name, test_metadata }: DbtNode): string {
  return bareName(column_name || String(test_metadata.kwargs.column_name ?? ""));
}

/** Whether one bad row anywhere in the table fails the build. */
function holdsForEveryRow({ test_metadata: { name, namespace, kwargs }, config }: DbtNode): boolean {
  const plain = (setting: string): string => setting.replace(/\s/g, "").toLowerCase();
  return (
    ["unique", "not_null", "relationships", "accepted_values"].includes(name) &&
    ["", "dbt"].includes(namespace) &&
    Object.entries(kwargs).every(([key, value]) => ARGUMENTS.includes(key) || value === null) &&
    config.enabled &&
    config.limit > 0 &&
    plain(config.where) === "" &&
    ["", "error"].includes(plain(config.severity)) &&
    ["", "!=0", "<>0", ">0", ">=1"].includes(plain(config.error_if)) &&
    ["", "count(*)"].includes(plain(config.fail_calc))
  );
}

/** The nodes that a test reads, each with its column where that is known. A relationship also reads its parent's. */
export function readByTest(test: DbtNode, all: Nodes): { on: string; column: string | null }[] {
  const { attached_node, depends_on, test_metadata, column_name } = test;
  const parent = calledNode(test_metadata.kwargs.to, depends_on.nodes, all);
  const { field } = test_metadata.kwargs;
  const own = attached_node || (parent && testedNode(test, all));
  const others = depends_on.nodes.filter((id) => id !== own && id !== parent);
  return [
    ...(own ? [{ on: own, column: column_name || null }] : []),
    ...(parent ? [{ on: parent, column: typeof field === "string" ? bareName(field) : null }] : []),
    ...others.map((on) => ({ on, column: own ? null : column_name || null })),
  ];
}

/** A test on a source has no `attached_node`, and one of a relationship depends on both of its tables. */
function testedNode({ attached_node, depends_on: { nodes }, test_metadata: { kwargs } }: DbtNode, all: Nodes) {
  const parent = calledNode(kwargs.to, nodes, all);
  return attached_node || (nodes.find((id) => id !== parent) ?? parent);
}

/** The one of these nodes that `ref('orders')`, `ref('orders', v=2)` or `source('app', 'orders')` names. */
export function calledNode(call: unknown, among: readonly string[], all: Nodes): string | undefined {
  const [, kind, inside = ""] = /\b(ref|source)\s*\(([^)]*)\)/.exec(String(call)) ?? [];
  const [positional = "", version] = inside.split(/\bv(?:ersion)?\s*=/);
  const names = [...positional.matchAll(/['"]([^'"]+)['"]/g)].map((match) => match[1]);
  const named = among.filter((id) => {
    const node = all.get(id);
    if (!node || node.name !== names.at(-1) || (kind === "source") !== (node.resource_type === "source")) return false;
    if (kind === "source") return id.split(".")[2] === names[0];
    return version === undefined || node.version === version.replace(/['"\s]/g, "");
  });
  return named.find((id) => all.get(id)?.version === all.get(id)?.latest_version) ?? named[0];
}

/** Compiling turns a constraint's `ref()` into the table's name, as in `"db"."main"."customers"`. */
function nodeAt(relation: string, all: Nodes): DbtNode | undefined {
  const [table = "", schema = ""] = tablePath(relation.replace(/\{\{.*?\}\}/g, "?").replaceAll("`", '"')).reverse();
  const named = [...all.values()].filter(
    (node) => isRelation(node) && sameName(tablePath(nameOf(node)).at(-1) ?? "", table),
  );
  return (
    named.find((node) => sameName(node.schema, schema)) ??
    (named.length === 1 && /^$|\?/.test(schema) ? named[0] : undefined)
  );
}
