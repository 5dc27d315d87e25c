import type { Asset } from "../catalog/lineage/graph.js";
import { hashText } from "../core/fingerprint.js";
import { tablePath } from "../core/names.js";
import { oneLine } from "../core/prose.js";
import type { GeneratedFile } from "../io/files/write-file.js";
import type { MigrationSql } from "../sql/dialects/dialect.js";
import { dbtRelation, jinjaString, verbatim } from "../sql/jinja.js";
import { changedByType } from "./conversion.js";
import type { Located } from "./locate.js";
import { describeOperation, removesName } from "./operation.js";

const PURPOSES = {
  unused: "Fails while a model still names it. It should pass before the contract phase.",
  copied: "Fails where the two columns differ. Keep it from the expand phase to the contract phase.",
  converts: "Fails for values that the new type would change. It should pass before the change.",
  filled: "Fails for rows with no value. It should pass before one is required.",
  has_rows: "Fails if it is empty.",
};

/**
 * Singular tests, each a query that must return no rows. Unlike an entry in a YAML file, they cannot clash with
 * what a project already says about a model, and are written alike for every version of dbt.
 */
export function dbtTests(
  operations: readonly Located[],
  sourceOf: (urn: string) => Asset | undefined,
  engine: MigrationSql,
): GeneratedFile[] {
  const { quote, migrations } = engine;
  return operations.flatMap((operation) => {
    const { kind, table, from, required, widens, done } = operation;
    const id = sourceOf(operation.urn)?.dbtId;
    const relation = id ? dbtRelation(id) : verbatim(quote.table(table));
    const [column, to] = [quote.name(operation.column ?? ""), operation.to ?? ""];
    const rows = (where: string | undefined): string | false =>
      where !== undefined && `select *\nfrom ${relation}\nwhere ${verbatim(where)}`;
    const renamed = quote.name(to);
    // The stand-in for an enum is text.
    const comparable = (name: string): string => (migrations.incomparableTypes ? `cast(${name} as text)` : name);
    const differ = `${comparable(column)} <> ${comparable(renamed)} or (${column} is null) <> (${renamed} is null)`;
    const queries: Record<keyof typeof PURPOSES, string | false> = {
      unused: removesName(operation) && stillNamed(tablePath(table).at(-1) ?? "", id ?? undefined, operation.column),
      copied: kind === "rename-column" && !done && rows(differ),
      converts:
        kind === "change-type" && !widens && !operation.converts && rows(changedByType(column, from, to, engine)),
      filled: (kind === "set-not-null" || required === true) && rows(`${column} is null`),
      has_rows:
        kind === "replace" &&
        `select 1 as no_rows\nfrom (select count(*) as n from ${relation}) as counted\nwhere n = 0`,
    };
    const about = describeOperation(operation);
    const words = `${table}_${operation.column ?? ""}`.replace(/[^a-z0-9]+/gi, "_").replace(/^_|_$/g, "");
    const stem = `${words.slice(-60)}_${hashText(about).slice(0, 4)}`.toLowerCase();
    return Object.entries(PURPOSES).flatMap(([name, purpose]) => {
      const sql = queries[name as keyof typeof PURPOSES];
      const content = `-- For the change: ${verbatim(oneLine(about))}\n-- ${purpose}\n${sql}\n`;
      return sql ? { path: `tests/metamend/${stem}_${name}.sql`, content } : [];
    });
  });
}

/** Reads dbt's own graph: a row for each model that selects from the table, and has the column's name in its code. */
function stillNamed(table: string, id: string | undefined, column: string | null): string {
  const names = (word: string): string =>
    `modules.re.search("(?i)(?<!\\\\w)" ~ modules.re.escape(${jinjaString(word)}) ~ "(?!\\\\w)", node.raw_code)`;
  // Where the catalog does not know the node, it is any that has the table's name in the warehouse.
  const isTable =
    id === undefined
      ? `(parent.get("identifier") or parent.get("alias") or "") | lower == ${jinjaString(table.toLowerCase())}`
      : `parent.unique_id == ${jinjaString(id)}`;
  return [
    "select 'none' as model from (select 1 as one) as one_row where 1 = 0",
    "{% if execute %}",
    `{% for parent in graph.nodes.values() | list + graph.sources.values() | list if ${isTable} %}`,
    '{% for node in graph.nodes.values() if node.resource_type in ["model", "snapshot"] %}',
    `{% if parent.unique_id in node.depends_on.nodes${column === null ? "" : ` and ${names(column)}`} %}`,
    "union all select '{{ node.name }}'",
    "{% endif %}",
    "{% endfor %}",
    "{% endfor %}",
    "{% endif %}",
  ].join("\n");
}
