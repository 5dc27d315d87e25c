import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import { familyOf, standalone } from "../case.js";
import { identifies } from "../language/names.js";
import type { Case } from "../rule.js";

type Selecting = Pick<Case, "expected" | "schema" | "catalog" | "quote"> & {
  readonly probes: Pick<Case["probes"], "repeats">;
};

const KEYS_TRIED = 5;
/** A few keys may have no such row, as a thing that has ended has no current one. */
const COVERED = 0.6;

/** The key that repeats in a condition's table, and that has just one row among those that the condition keeps. */
export async function keySelected(failure: Selecting, condition: Condition): Promise<string[] | undefined> {
  const { column, place } = condition;
  const where = standalone(failure, condition);
  if (!column || !where || place !== "rows" || column.path.length > 0) return undefined;
  for (const key of likelyKeys(failure, condition).slice(0, KEYS_TRIED)) {
    const kept = await failure.probes.repeats(column.table, key, where);
    const all =
      kept && kept.rows > 0 && kept.rows === kept.distinct
        ? await failure.probes.repeats(column.table, key)
        : undefined;
    if (kept && all && all.rows > all.distinct * 1.05 && kept.distinct >= all.distinct * COVERED) return key;
  }
  return undefined;
}

function likelyKeys(failure: Selecting, { column }: Condition): string[][] {
  const { expected, schema } = failure;
  const table = findNamed(schema, column?.table ?? "");
  if (!table || !column) return [];
  const own = (expected?.uses ?? []).map((use) => use.column).filter(({ source }) => source === column.source);
  const joined = (expected?.joins ?? []).map(({ pairs }) =>
    pairs.flatMap(({ columns }) => columns.flatMap((ref) => (ref.source === column.source ? ref.column : []))),
  );
  const ids = table.columns.flatMap(({ name }) => (identifies({ table: table.name, column: name }) ? [[name]] : []));
  const times = own.flatMap((ref) => (familyOf(failure, ref) === "time" ? ref.column : [])).slice(0, 1);
  const plain = [table.primaryKey, ...joined, ...ids]
    .map((key) => key.filter((name) => name !== column.column))
    .filter((key) => key.length > 0);
  const isWhole = (key: readonly string[]): boolean =>
    table.primaryKey.length > 0 && table.primaryKey.every((name) => key.includes(name));
  const [first, ...rest] = unique(
    plain.filter((key) => !isWhole(key)),
    String,
  );
  const dated = first ? [unique([...first, ...times]).filter((name) => name !== column.column)] : [];
  // A thing may have a current row of each type, and the query then tests the type as well.
  const types = (expected?.conditions ?? []).flatMap((other) =>
    other.test.kind === "in" && other.column?.source === column.source && other.column.key !== column.key
      ? other.column.column
      : [],
  );
  const typed = first && types.length > 0 ? [unique([...first, ...types])] : [];
  return unique([...(first ? [first] : []), ...typed, ...dated, ...rest], String);
}
