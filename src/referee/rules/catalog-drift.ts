import { findTarget } from "../../catalog/catalog.js";
import { unique } from "../../core/collections.js";
import { findNamed, targetName } from "../../core/names.js";
import { mindsCase, type TableSchema, typeFamily } from "../../core/schema.js";
import { sameColumn } from "../columns.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

/** The catalog lists a table or column that the warehouse no longer has, or lacks one that the answer needs. */
export const catalogDrift: Rule = {
  id: "catalog-drift",
  find(failure) {
    const gone = goneColumns(failure);
    const renamedTo = gone.map(
      ({ target, finding }) => finding.kind === "drift" && `${target.table}.${finding.added?.name}`,
    );
    const unlisted = unlistedColumns(failure).filter(({ target }) => !renamedTo.includes(targetName(target)));
    return unique([...driftedTables(failure), ...gone, ...unlisted, ...otherCase(failure)], ({ target }) =>
      targetName(target),
    );
  },
};

const LACK = "the catalog is out of step with the warehouse";

function suspect(
  table: string,
  column: string | null,
  evidence: string,
  drift: Partial<Suspect["finding"] & { kind: "drift" }>,
): Suspect {
  const finding = { kind: "drift", table: null, dropped: null, added: null, ...drift } as const;
  return { target: { table, column }, finding, lack: LACK, evidence: [evidence], evident: true };
}

function driftedTables({ agent, expected, catalog, schema }: Case): Suspect[] {
  const gone = agent.tables.filter(({ table }) => findNamed(catalog.tables, table) && !findNamed(schema, table));
  const unlisted = (expected?.tables ?? [])
    .filter(({ table }) => !findNamed(catalog.tables, table) && !agent.tables.some((own) => own.table === table))
    .flatMap(({ table }) => findNamed(schema, table) ?? []);
  return [
    ...gone.map(({ table }) =>
      suspect(table, null, `The catalog lists ${table}, and the warehouse has no such table.`, { table: "dropped" }),
    ),
    ...unlisted.map((table) =>
      suspect(table.name, null, `The answer needs ${table.name}, which the catalog does not list.`, { table }),
    ),
  ];
}

/** DataHub often has names in lower or upper case. An agent that copies them writes SQL that does not run. */
function otherCase({ agent, catalog, schema, parser, invalid }: Case): Suspect[] {
  const used = [...agent.tables.map(({ table }) => ({ table, column: null })), ...agent.uses];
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
      !mindsCase(parser.dialect, column === null ? "table" : "column")
    )
      return [];
    return suspect(
      table,
      column,
      `The catalog has ${listed.name}, and the warehouse only knows it as ${own.name}.`,
      {},
    );
  });
}

function goneColumns(failure: Case): Suspect[] {
  const { agent, catalog, schema, editor } = failure;
  return agent.uses.flatMap((use) => {
    const table = findNamed(schema, use.table);
    if (!table || findNamed(table.columns, use.column) || !findTarget(catalog, use)) return [];
    const added = successor(failure, table, use.column);
    const evidence = `The catalog lists ${targetName(use)}, and the warehouse has no such column.`;
    const uses = agent.uses.filter((other) => sameColumn(other, use));
    return {
      ...suspect(use.table, use.column, evidence, { dropped: use.column, added }),
      experiment: added
        ? experiment(editor.replaceColumn(uses, added.name), `${added.name} for ${use.column}`)
        : undefined,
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
      (expected?.uses.some((use) => sameColumn(use, { table: table.name, column: name })) ?? true),
  );
  return only && !another ? only : null;
}

function unlistedColumns({ agent, expected, catalog, schema }: Case): Suspect[] {
  return (expected?.uses ?? []).flatMap((use) => {
    const added = findNamed(findNamed(schema, use.table)?.columns ?? [], use.column);
    const known = findTarget(catalog, use) || agent.uses.some((own) => sameColumn(own, use));
    if (!added || known || !findNamed(catalog.tables, use.table)) return [];
    return suspect(use.table, use.column, `The answer needs ${targetName(use)}, which the catalog does not list.`, {
      added,
    });
  });
}
