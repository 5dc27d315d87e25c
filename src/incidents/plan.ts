import type { Table } from "../catalog/catalog.js";
import { unique } from "../core/collections.js";
import { findNamed, findTable, sameName, tableName, tablePath } from "../core/names.js";
import { list } from "../core/prose.js";
import { type Dialect, typeFamily } from "../core/schema.js";
import { CheckSql, isRowCheck, plainSpelling, withoutCopies } from "./check-sql.js";
import type { Option } from "./choices.js";
import { ground, namesIn, unlessRefused } from "./grounding.js";
import type { Incident, Observed } from "./incident.js";
import { numbersIn, type Surroundings, tryQuery } from "./inspect.js";

/** An engine may keep only 63 bytes of a name, and what is added to it must not be cut off. */
const STEM_BYTES = 48;
const LOAD_TIME = /updated|modified|loaded|synced|ingested/i;

/** What can be done about the failing checks of one table. Two repairs of one dbt model would clash, so one covers them all. */
export interface Plan {
  readonly table: Table;
  readonly dialect: Dialect;
  readonly incidents: readonly Incident[];
  /** Of those incidents, with the catalog's own names. */
  readonly checks: readonly Observed[];
  /** The first is the one to take, unless there is a reason not to. */
  readonly options: readonly Option[];
  /** dbt's id for the table. */
  readonly dbtId: string | null;
  /** The columns that are marked as personal. A copy of the table must be marked too. */
  readonly personal: readonly string[];
  /** Names for what a repair makes, none of which is taken. */
  readonly names: Readonly<Record<"unchecked" | "checked" | "quarantine" | "compatible", string>>;
  /** For the names of its files, which those of no earlier repair and no other table have. */
  readonly fileStem: string;
  readonly notes: readonly string[];
}

/** `round` is 1 for a table's first repair. `refused` says, by incident, why each that is not in the plan is not. */
export async function makePlan(
  all: readonly Incident[],
  around: Surroundings,
  round: number,
): Promise<{ plan: Plan | undefined; refused: Map<string, string> }> {
  const { catalog, dialect } = around;
  const refused = new Map<string, string>();
  const notes: string[] = [];
  const kept = all.flatMap((incident) => {
    const grounded = unlessRefused(() => {
      const { check: given, table } = ground(incident.failure, catalog, dialect);
      const check = withLoadTime(given, table, notes);
      const sql = new CheckSql(table, plainSpelling(dialect)).failures(check);
      if (sql !== undefined) namesIn(sql, catalog, dialect);
      return { incident, check, table };
    });
    if ("problem" in grounded) refused.set(incident.id, grounded.problem);
    return "problem" in grounded ? [] : grounded;
  });
  const [first] = kept;
  if (!first) return { plan: undefined, refused };
  const { table } = first;
  const checks = kept.map(({ check }) => check);
  const replaced = unique(
    kept.flatMap(({ incident }) => (incident.status === "awaiting_validation" && incident.proposal) || []),
  );
  if (replaced.length > 0)
    notes.push(`It also covers what ${list(replaced)} was approved for, which still fails. Apply this in its place.`);
  const nodes = checks.flatMap(({ dbt }) => dbt ?? []);
  const path = tablePath(table.name);
  let stem = [...(path.at(-1) ?? "")];
  while (Buffer.byteLength(stem.join("")) > STEM_BYTES) stem = stem.slice(0, -1);
  const free = (ending: string, n = round): string => {
    const last = `${stem.join("")}_${ending}${n > 1 ? `_${n}` : ""}`;
    const name = tableName([...path.slice(0, -1), last]);
    const taken =
      findTable(catalog.tables, name) ||
      nodes.some((node) => node.taken.some((other) => sameName(other, modelName(last))));
    return taken ? free(ending, n + 1) : name;
  };
  const hasNamesake = catalog.tables.some(
    ({ name }) => name !== table.name && modelName(name) === modelName(table.name),
  );
  const fileStem = modelName(hasNamesake ? tableName([path.join("_")]) : table.name) + (round > 1 ? `_${round}` : "");
  const plan = {
    ...{ table, dialect, checks, notes, fileStem },
    incidents: kept.map(({ incident }) => incident),
    personal: table.columns
      .map(({ name }) => name)
      .filter((name) => around.privacy.standing(table.name, name) === "personal"),
    options: await optionsFor(table, checks, around),
    dbtId: nodes[0]?.id ?? first.incident.inspection?.dataset?.dbtId ?? null,
    names: {
      unchecked: free("unchecked"),
      checked: free("checked"),
      quarantine: free("quarantine"),
      compatible: free("compatible"),
    },
  };
  return { plan, refused };
}

/** A name that suits a file, a dbt model and a Python identifier. */
export function modelName(table: string): string {
  const name = (tablePath(table).at(-1) ?? "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^A-Za-z0-9]+/g, "_")
    .toLowerCase();
  return (/^[a-z]/.test(name) ? name : `t_${name}`).replace(/_+/g, "_").replace(/_$/, "");
}

/** DataHub's freshness names no column. One is taken only where the table leaves no doubt. */
function withLoadTime(check: Observed, table: Table, notes: string[]): Observed {
  if (check.demand.kind !== "freshness" || check.demand.hours === null || check.column !== null) return check;
  const [column, another] = table.columns.filter(
    ({ name, type }) => typeFamily(type) === "time" && LOAD_TIME.test(name),
  );
  if (!column || another) return check;
  notes.push(`The freshness check names no column, so its guard goes by ${column.name}.`);
  return { ...check, column: column.name };
}

async function optionsFor(table: Table, checks: readonly Observed[], around: Surroundings): Promise<Option[]> {
  const rows = checks.filter(isRowCheck);
  const required = [
    ...table.primaryKey,
    ...(table.checks ?? []).flatMap((declared) => (declared.check === "not_null" ? declared.column : [])),
    ...checks.flatMap(({ dbt }) => dbt?.required ?? []),
  ];
  const mayBlank = ({ demand, column }: Observed): boolean =>
    (demand.kind === "relationship" ||
      ((demand.kind === "range" || demand.kind === "accepted_values") && !demand.nullFails)) &&
    !required.some((name) => sameName(name, column ?? ""));
  const offered: Record<Option, boolean> = {
    deduplicate: rows.some(({ demand }) => demand.kind === "unique") && (await hasCopies(table, checks, around)),
    quarantine: rows.length > 0,
    blank: rows.length > 0 && rows.every(mayBlank),
    reshape: checks.some((check) => expectedColumns(table, check) !== undefined),
    hold: true,
  };
  // Setting aside a row that others in its table point to would only make those fail.
  const pointsWithin = rows.some(({ demand }) => demand.kind === "relationship" && demand.table === table.name);
  return unique([...(pointsWithin ? ["blank"] : []), ...Object.keys(offered)] as Option[]).filter(
    (option) => offered[option],
  );
}

async function hasCopies(
  table: Table,
  checks: readonly Observed[],
  { warehouse, privacy, dialect }: Surroundings,
): Promise<boolean> {
  if (!warehouse) return false;
  const whole = new CheckSql(table, plainSpelling(dialect));
  const sql = `SELECT (SELECT COUNT(*) FROM ${whole.from}) - (SELECT COUNT(*) FROM ${withoutCopies(whole, checks)} AS kept)`;
  const result = await tryQuery(sql, warehouse, privacy);
  return "rows" in result && (numbersIn(result)[0] ?? 0) > 0;
}

export interface ExpectedColumn {
  readonly name: string;
  /** The table's own column, if it has one. */
  readonly from: string | undefined;
  /** Empty where it needs no cast. */
  readonly cast: string;
}

/** The columns of a view that would pass a schema check. Undefined where the catalog shows nothing to change. */
export function expectedColumns(table: Table, { demand }: Observed): ExpectedColumn[] | undefined {
  if (demand.kind !== "schema") return undefined;
  const wanted = demand.fields.flatMap(({ name, type }): ExpectedColumn[] => {
    const own = findNamed(table.columns, name);
    const differs = !own || (own.type !== "" && typeFamily(own.type) !== typeFamily(type));
    const cast = differs && /^[a-z][\w ]*(\(\d+(, ?\d+)?\))?$/i.test(type) ? type : "";
    return own || !demand.allowsFewer ? [{ name, from: own?.name, cast }] : [];
  });
  const more = table.columns
    .filter(({ name }) => !findNamed(demand.fields, name))
    .map(({ name }) => ({ name, from: name, cast: "" }));
  const changes =
    wanted.some(({ from, cast }) => from === undefined || cast) || (more.length > 0 && !demand.allowsMore);
  return changes && wanted.length > 0 ? [...wanted, ...(demand.allowsMore ? more : [])] : undefined;
}
