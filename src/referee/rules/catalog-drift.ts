import { findTarget } from "../../catalog/catalog.js";
import { unique } from "../../core/collections.js";
import { findNamed, type Target, targetName } from "../../core/names.js";
import { type TableSchema, typeFamily } from "../../core/schema.js";
import { sameColumn } from "../../sql/atoms/term.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import { reads, uses } from "../case.js";
import type { Mend } from "../diagnosis.js";
import { targetAt } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** The catalog lists a table or column that the warehouse no longer has, or lacks one that the answer needs. */
export const catalogDrift: Rule = {
  id: "catalog-drift",
  find(failure) {
    const gone = goneColumns(failure);
    const renamedTo = gone.map(({ finding }) => finding.kind === "drift" && `${finding.table}.${finding.added?.name}`);
    const unlisted = unlistedColumns(failure).filter(({ finding }) => !renamedTo.includes(targetName(finding)));
    return unique([...driftedTables(failure), ...gone, ...unlisted, ...otherCase(failure)], ({ finding }) =>
      targetName(finding),
    );
  },
};

function suspect({ table, column }: Target, evidence: string, drift: Partial<Mend & { kind: "drift" }>): Suspect {
  const finding = { kind: "drift", table, column, schema: null, dropped: null, added: null, ...drift } as const;
  return { finding, evidence: [evidence], basis: "data" };
}

function driftedTables({ agent, expected, catalog, schema }: Case): Suspect[] {
  const gone = agent.tables.filter(({ table }) => findNamed(catalog.tables, table) && !findNamed(schema, table));
  const unlisted = (expected?.tables ?? [])
    .filter(({ table }) => !findNamed(catalog.tables, table) && !reads(agent, table))
    .flatMap(({ table }) => findNamed(schema, table) ?? []);
  return [
    ...gone.map(({ table }) =>
      suspect({ table, column: null }, `The catalog lists ${table}, and the warehouse has no such table.`, {
        schema: "dropped",
      }),
    ),
    ...unlisted.map((own) =>
      suspect({ table: own.name, column: null }, `The answer needs ${own.name}, which the catalog does not list.`, {
        schema: own,
      }),
    ),
  ];
}

/** DataHub often has names in lower or upper case. An agent that copies them writes SQL that does not run. */
function otherCase({ agent, catalog, schema, dialect, invalid }: Case): Suspect[] {
  const used = [...agent.tables.map(({ table }) => ({ table, column: null })), ...agent.mentions];
  return used.flatMap(({ table, column }) => {
    const real = findNamed(schema, table);
    const [listed, own] = [
      findTarget(catalog, { table, column }),
      column === null ? real : findNamed(real?.columns ?? [], column),
    ];
    if (
      !invalid ||
      !listed ||
      !own ||
      listed.name === own.name ||
      !DIALECTS[dialect].mindsCase[column === null ? "table" : "column"]
    )
      return [];
    return suspect(
      { table, column },
      `The catalog has ${listed.name}, and the warehouse only knows it as ${own.name}.`,
      {},
    );
  });
}

function goneColumns(failure: Case): Suspect[] {
  const { agent, expected, catalog, schema, quote } = failure;
  return agent.mentions.flatMap((column) => {
    const table = findNamed(schema, column.table);
    if (!table || findNamed(table.columns, column.column) || !findTarget(catalog, column)) return [];
    const added = successor(failure, table, column.column);
    const places = agent.mentions.flatMap((other) => (added && other.at && sameColumn(other, column) ? other.at : []));
    // Only the name's last part changes.
    const edits = places.map((at) => ({
      ...at,
      text: agent.text.slice(at.start, at.end).replace(/[^.]+$/, () => quote.name(added?.name ?? "")),
    }));
    return {
      ...suspect(column, `The catalog lists ${targetName(column)}, and the warehouse has no such column.`, {
        dropped: column.column,
        added,
      }),
      repair: repair({ edits }, `${added?.name} for ${column.column}`),
      at: expected && added ? targetAt(expected, { table: table.name, column: added.name }) : undefined,
    };
  });
}

/** The column that a dropped one was renamed to: new, of the same kind, and the only one that the answer reads. */
function successor(
  { catalog, expected }: Case,
  table: TableSchema,
  dropped: string,
): TableSchema["columns"][number] | null {
  const listed = findNamed(catalog.tables, table.name)?.columns ?? [];
  const family = typeFamily(findNamed(listed, dropped)?.type ?? "");
  const [only, another] = table.columns.filter(
    ({ name, type }) =>
      !findNamed(listed, name) &&
      typeFamily(type) === family &&
      (!expected || uses(expected, { table: table.name, column: name })),
  );
  return only && !another ? only : null;
}

function unlistedColumns({ agent, expected, catalog, schema }: Case): Suspect[] {
  return (expected?.uses ?? []).flatMap(({ column }) => {
    const added = findNamed(findNamed(schema, column.table)?.columns ?? [], column.column);
    if (!added || findTarget(catalog, column) || uses(agent, column) || !findNamed(catalog.tables, column.table))
      return [];
    return suspect(column, `The answer needs ${targetName(column)}, which the catalog does not list.`, { added });
  });
}
