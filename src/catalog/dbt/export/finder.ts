import { groupBy } from "../../../core/collections.js";
import { findNamed } from "../../../core/names.js";
import { list } from "../../../core/prose.js";
import type { Catalog } from "../../catalog.js";
import type { Told } from "../../import/entry.js";
import { claimsOn, isCustomSchema, lastOf, schemaOf } from "../../import/match-tables.js";
import type { DbtProject } from "./project.js";
import { type Resource, resourcesOf } from "./resources.js";

export interface Tables {
  readonly catalog: Catalog;
  readonly defaultSchema: string | undefined;
  /** The dbt nodes that imports have matched to tables. */
  readonly imported: readonly { readonly table: string | null; readonly dbtId: string | null }[];
}

/** Finds what builds or declares a table of the catalog, as an import would match them. Or says why it cannot. */
export function resourceFinder(
  project: DbtProject,
  { catalog, defaultSchema, imported }: Tables,
): (table: string) => Resource | { readonly problem: string } {
  const resources = resourcesOf(project);
  const entries = resources.flatMap(({ table, customSchema, columns }) =>
    [null, ...columns].map((column): Told => ({ about: "asset", table, column, customSchema })),
  );
  const claims = claimsOn(entries, catalog, defaultSchema);
  const homeOf = (table: string): string | undefined => schemaOf(table) ?? defaultSchema?.toLowerCase();
  const schemas = new Set(catalog.tables.map(({ name }) => homeOf(name)));
  const byName = groupBy(resources, ({ table }) => lastOf(table));

  return (name) => {
    const table = findNamed(catalog.tables, name);
    const schema = homeOf(name);
    const namesakes: Resource[] = byName.get(lastOf(name)) ?? [];
    const built = namesakes.filter(({ kind }) => kind !== "sources");
    const ids = imported.flatMap((node) => (node.table === name ? node.dbtId : []));
    const isIn = (other: string | undefined) => (one: Resource) => other !== undefined && schemaOf(one.table) === other;
    const isCustom = (other: string | undefined) => (one: Resource) => isCustomSchema(other, one.customSchema);
    // Tables of the same name in other schemas are rivals, unless something is known to be theirs.
    const others = catalog.tables
      .filter((other) => other !== table && lastOf(other.name) === lastOf(name))
      .map((other) => homeOf(other.name));
    const isOf = (other: string | undefined) => (one: Resource) => isIn(other)(one) || isCustom(other)(one);
    const unrivalled = others.every((other) => namesakes.some(isOf(other)));
    const claimed = ((table && claims.get(table)) ?? []).flatMap((claim) =>
      built.filter((one) => one.table === claim.name).map((one) => ({ one, fit: claim.fit })),
    );

    // The surest way first. A model often has the name of the source that it cleans, so no source is guessed at.
    const ways = [
      built.filter(isIn(schema)),
      namesakes.filter(isIn(schema)),
      resources.filter((one) => ids.includes(one.id) && (!one.table || namesakes.includes(one))),
      project.manifest
        ? claimed.filter(({ fit }) => fit === claimed[0]?.fit).map(({ one }) => one)
        : built.filter(isCustom(schema)),
      // It was built elsewhere, or nothing says where.
      built.filter(
        (one) =>
          unrivalled &&
          !others.some((other) => isOf(other)(one)) &&
          (schemaOf(one.table) === undefined || !schemas.has(schemaOf(one.table))),
      ),
    ];
    const found = ways.find((way) => way.length > 0) ?? [];
    const rivals = found.map(({ id }) => id);
    if (found.length > 1) return { problem: `It could be ${list(rivals, "or")}.` };
    if (found[0]) return found[0];
    const advice = `Run "dbt parse" ${project.manifest ? "if target/manifest.json is out of date" : "so that dbt says what each builds"}.`;
    return { problem: `The project has no model, seed, snapshot or source that is known to be this table. ${advice}` };
  };
}
