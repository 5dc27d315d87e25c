import { sameName } from "../../../core/names.js";
import type { Dialect, TableSchema } from "../../../core/schema.js";
import { readQuery } from "../../../sql/atoms/reading.js";
import type { Catalog } from "../../catalog.js";
import { sameText } from "../../sources/approved-text.js";
import { type Problem, placeId } from "./places.js";
import type { DbtProject } from "./project.js";
import type { Resource } from "./resources.js";

interface Built {
  readonly resource: Resource;
  readonly table: TableSchema;
}

/**
 * Follows a column back through the compiled models for as long as it is only passed on, and names where that ends.
 * Two columns with one root hold the same thing, though not the same rows. Undefined for one that the catalog lacks.
 */
export function rootFinder(
  project: DbtProject,
  find: (table: string) => Resource | Problem,
  { catalog, dialect }: { readonly catalog: Catalog; readonly dialect: Dialect },
): (place: string, column: string) => string | undefined {
  const all = catalog.tables.flatMap((table): Built | [] => {
    const resource = find(table.name);
    return "problem" in resource ? [] : { resource, table: { ...table, name: resource.table } };
  });
  const tables = all.map(({ table }) => table);
  const parentOf = ({ resource }: Built, column: string): [Built, string] | undefined => {
    const { raw_code = "", compiled_code = "" } = project.build?.nodes[resource.id] ?? {};
    // A model that was edited since it was compiled may do anything.
    if (!project.files.models.includes(resource.file) || !sameText(project.read(resource.file), raw_code))
      return undefined;
    const outputs = readQuery(compiled_code, { dialect, tables, views: [] })?.outputs ?? [];
    const { term, branches } = outputs.find(({ name }) => sameName(name ?? "", column)) ?? {};
    if (term?.kind !== "column" || term.path.length > 0 || branches) return undefined;
    const parent = all.find((one) => one.resource.table === term.table);
    return parent && [parent, term.column];
  };
  const rootOf = (built: Built, column: string, hops: number): string => {
    const parent = hops > 0 && parentOf(built, column);
    return parent ? rootOf(...parent, hops - 1) : `${built.resource.id} ${column.toLowerCase()}`;
  };
  return (place, column) => {
    const built = all.find(({ resource }) => placeId(resource) === place);
    return built && rootOf(built, column, all.length);
  };
}
