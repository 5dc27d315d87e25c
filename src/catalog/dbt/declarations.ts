import { groupBy } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { oneLine } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Table } from "../contents.js";
import { DECLARED_VALUES } from "../declared.js";
import type { Told } from "../import/entry.js";
import type { Wording } from "../import/wording.js";
import { acceptedValues } from "./accepted-values.js";
import { strictTests, testedColumn } from "./keys.js";
import { elementEntries, entityEntries } from "./semantic/elements.js";
import { Layer, type Spelling } from "./semantic/layer.js";
import { readMetrics } from "./semantic/metrics.js";
import { type DbtNode, isRelation, type Manifest, nameOf, tagsOf } from "./shapes.js";

/** What it takes to put a manifest's fields into words. */
export interface Declaring {
  /** The catalog's tables, by dbt's names for them. Entries name them as the catalog does. */
  readonly tables: ReadonlyMap<string, Table>;
  readonly dialect: Dialect;
  readonly wording: Wording;
}

/** What a project says in fields, and not in descriptions: values, versions, joins and metrics. */
export function declarations(manifest: Manifest, { tables, dialect, wording }: Declaring): Told[] {
  const all = new Map(Object.entries({ ...manifest.nodes, ...manifest.sources }));
  const tableOf = (node: DbtNode | undefined): Table | undefined =>
    node && isRelation(node) ? tables.get(nameOf(node)) : undefined;
  const spelling: Spelling = {
    dialect,
    table: (id) => tableOf(all.get(id))?.name,
    column: (id, name) => findNamed(tableOf(all.get(id))?.columns ?? [], name),
  };
  const tests = strictTests(all);
  const versions = groupBy([...all.values()], ({ package_name, name, version }) =>
    [package_name, name, version].join(),
  );

  const onTables = [...all].flatMap(([id, node]): Told[] => {
    const table = tableOf(node);
    if (!table) return [];
    const said = (column: string | null, about: string, text: string): Told[] =>
      text ? [{ about: "asset", table: table.name, column, declared: [{ about, text }] }] : [];
    const lists = (tests.get(id) ?? []).filter(({ test_metadata }) => test_metadata.name === "accepted_values");
    const values = [...groupBy(lists, (test) => findNamed(table.columns, testedColumn(test)))].flatMap(
      ([column, own]) => {
        const written = column && findNamed(Object.values(node.columns), column.name);
        const tags = [...tagsOf(node), ...(written ? tagsOf(written) : []), ...table.tags, ...(column?.tags ?? [])];
        const allowed = column && !tags.some((tag) => /pii/i.test(tag)) ? acceptedValues(own, column.type) : [];
        return column && allowed.length > 0
          ? said(column.name, DECLARED_VALUES, wording.values({ table: table.name, column: column.name }, allowed))
          : [];
      },
    );
    const isOther = node.version !== "" && node.latest_version !== "" && node.version !== node.latest_version;
    const latest = isOther
      ? tableOf(versions.get([node.package_name, node.name, node.latest_version].join())?.[0])
      : undefined;
    const isAhead = latest !== undefined && isLater(node.version, node.latest_version);
    return [
      ...values,
      ...said(null, "source", opening(node.source_description)),
      ...said(
        null,
        "superseded",
        wording.superseded(table.name, isAhead ? undefined : latest?.name, node.deprecation_date.slice(0, 10)),
      ),
      ...said(null, "prerelease", isAhead ? wording.prerelease(latest.name) : ""),
    ];
  });

  const layer = new Layer(manifest, spelling);
  const metrics = readMetrics(manifest, spelling).filter(({ hidden }) => !hidden);
  return [
    ...onTables,
    ...layer.models.flatMap((model) => [
      ...entityEntries(model, layer, wording),
      ...elementEntries(model, layer, wording, metrics),
    ]),
    ...metrics.map(
      (metric): Told => ({
        about: "term",
        name: metric.label,
        definition: wording.metric(metric, DIALECTS[dialect].quote),
      }),
    ),
  ];
}

/** What is said of a whole source stands beside each of its tables, so only its first paragraph does. */
function opening(text: string): string {
  return oneLine(text.split(/\n\s*\n/).find((part) => /^\s*[^#\s]/.test(part)) ?? "");
}

/** As dbt compares versions: as numbers where both are, and otherwise as text. */
function isLater(a: string, b: string): boolean {
  return Number.isNaN(Number(a) + Number(b)) ? a > b : Number(a) > Number(b);
}
