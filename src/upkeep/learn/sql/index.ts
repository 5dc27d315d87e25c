import type { Catalog } from "../../../catalog/catalog.js";
import { groupBy, unique } from "../../../core/collections.js";
import { findNamed, targetName } from "../../../core/names.js";
import type { Survey } from "../../survey.js";
import type { Candidate } from "../candidate.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import type { Use } from "../rank.js";
import { clocks } from "./clocks.js";
import { encodings } from "./encodings.js";
import { filters } from "./filters.js";
import { joins } from "./joins.js";
import { Looks } from "./looks.js";
import { nulls } from "./nulls.js";
import { picks } from "./picks.js";
import { sentinels } from "./sentinels.js";
import { signs } from "./signs.js";
import { spellings } from "./spellings.js";
import type { Lesson } from "./study.js";
import { units } from "./units.js";

const LESSONS: readonly Lesson[] = [
  joins,
  picks,
  filters,
  units,
  signs,
  sentinels,
  nulls,
  encodings,
  clocks,
  spellings,
];

export interface SqlOptions {
  readonly fromData: readonly Candidate[];
  readonly isWanted: (table: string) => boolean;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** What people's queries do again and again, and the data bears out. */
export async function learnFromSql(
  survey: Survey,
  catalog: Catalog,
  queries: readonly TrustedQuery[],
  { fromData, isWanted, onProgress }: SqlOptions,
): Promise<Candidate[]> {
  const { privacy, quote, schema } = survey;
  const readers = queries.flatMap((query) => tablesOf(query).map((table) => ({ table, query })));
  const tables = [...groupBy(readers, ({ table }) => table)].filter(
    ([table]) => isWanted(table) && survey.table(table) && findNamed(catalog.tables, table),
  );
  const shown = groupBy(fromData, ({ claim }) => claim.table);
  const found: Candidate[] = [];
  for (const [done, [table, same]] of tables.entries()) {
    const [own, readBy] = [[...(shown.get(table) ?? [])], same.map(({ query }) => query)];
    const study = { schema: schema.tables, catalog, privacy, quote, found: own, probes: new Looks(survey) };
    for (const lesson of LESSONS) {
      const learned = await lesson(study, table, readBy);
      for (const list of [own, found]) list.push(...learned);
    }
    onProgress?.(done + 1, tables.length);
  }
  return found;
}

export function useIn(queries: readonly TrustedQuery[]): Use {
  const names = queries.flatMap((query) =>
    unique([...tablesOf(query), ...query.views, ...query.uses.map(({ column }) => targetName(column))]),
  );
  return new Map([...groupBy(names, (name) => name)].map(([name, same]) => [name, same.length]));
}

function tablesOf({ tables }: TrustedQuery): string[] {
  return unique(tables.map(({ table }) => table));
}
