import type { Catalog, Table } from "../../../catalog/catalog.js";
import { kindOf } from "../../../claims/claim.js";
import { listedValues } from "../../../claims/listed-values.js";
import { has } from "../../../claims/text.js";
import { unique } from "../../../core/collections.js";
import { findNamed, sameName } from "../../../core/names.js";
import type { Survey } from "../../survey.js";
import type { Candidate } from "../candidate.js";
import { CompositeJoins } from "./composite-joins.js";
import { spanOf } from "./days.js";
import { findFormat } from "./formats.js";
import { Joins } from "./joins.js";
import { type ColumnProfile, type Profile, profiles } from "./profile.js";
import { findSentinel } from "./sentinels.js";
import { StoppedTables } from "./stopped-tables.js";
import { findValues } from "./values.js";

export interface DataOptions {
  /** Learns about these only. Others are read where a join or a look-alike leads to them. */
  readonly tables?: readonly string[] | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** What the rows show by themselves, and the catalog does not say in that place. The most surprising comes first. */
export async function learnFromData(survey: Survey, catalog: Catalog, options: DataOptions = {}): Promise<Candidate[]> {
  const entries = new Map(catalog.tables.map((entry) => [survey.table(entry.name), entry]));
  const names = options.tables ?? catalog.tables.map(({ name }) => name);
  const tables = unique(names.flatMap((name) => survey.table(name) ?? [])).filter((table) => entries.has(table));
  const profileOf = profiles(survey);
  let done = 0;
  const step = (): void => options.onProgress?.(++done, tables.length * 2);

  const read: Profile[] = [];
  for (const table of tables) {
    const profile = await profileOf(table);
    if (profile) read.push(profile);
    else step();
    step();
  }
  const lastDays = read.flatMap(({ columns }) => columns.flatMap((own) => spanOf(own)?.last ?? [])).sort();
  // A few columns reach far back or ahead. The middle one ends about when the data does.
  const days = [Date.now(), Date.parse(lastDays[lastDays.length >> 1] ?? "")];
  const [joins, composites] = [new Joins(survey, profileOf), new CompositeJoins(survey, profileOf)];
  const stopped = new StoppedTables(survey, profileOf);

  async function aboutColumn(profile: Profile, own: ColumnProfile): Promise<(Candidate | undefined)[]> {
    const keys = [profile.table, entries.get(profile.table)].flatMap((table) => table?.foreignKeys ?? []);
    const isDeclared = keys.some(({ columns }) => columns.some((name) => sameName(name, own.column)));
    const join = isDeclared ? undefined : ((await joins.find(profile, own)) ?? (await composites.find(profile, own)));
    const format = await findFormat(survey, profile, own, days);
    // The table that a column refers to is the place for its values.
    const values = isDeclared || join || format ? undefined : await findValues(survey, profile, own);
    return [join, format, values, findSentinel(profile, own)];
  }

  const found: Candidate[] = [];
  for (const profile of read) {
    found.push(...(await stopped.find(profile)));
    for (const own of profile.columns)
      found.push(...(await aboutColumn(profile, own)).filter((one) => one !== undefined));
    step();
  }
  return withoutEchoes(survey, found)
    .filter((candidate) => isNews(candidate, entries.get(survey.table(candidate.claim.table))))
    .sort((a, b) => (b.strength ?? 0) - (a.strength ?? 0));
}

/** A view mostly shows a table's columns again, and a steward should read each thing once. */
function withoutEchoes(survey: Survey, found: readonly Candidate[]): Candidate[] {
  const isOnView = ({ claim }: Candidate): boolean => survey.table(claim.table)?.kind === "view";
  const topic = ({ claim }: Candidate): string => `${claim.kind} ${claim.column?.toLowerCase()}`;
  const onTables = new Set(found.filter((one) => !isOnView(one)).map(topic));
  return found.filter((one) => !isOnView(one) || !onTables.has(topic(one)));
}

function isNews({ claim }: Candidate, entry: Table | undefined): boolean {
  const text = (claim.column === null ? entry : findNamed(entry?.columns ?? [], claim.column))?.description ?? "";
  const kind = kindOf(claim);
  // A list that people wrote and the data has left behind is a matter for `catalog check`.
  const isListed =
    claim.kind === "values" &&
    claim.needed.every(({ meaning }) => meaning === null) &&
    listedValues(text).filter((value) => has(claim.stored, value)).length > claim.stored.length / 2;
  return !isListed && !kind.isStated(claim, text) && Boolean(kind.say(claim, text) ?? kind.ask?.(claim, text));
}
