import type { Catalog, Table } from "../../../catalog/catalog.js";
import { kindOf } from "../../../claims/claim.js";
import { listedValues } from "../../../claims/listed-values.js";
import { has, hasName } from "../../../claims/text.js";
import { unique } from "../../../core/collections.js";
import { findNamed, sameName } from "../../../core/names.js";
import { list } from "../../../core/prose.js";
import { bareName } from "../../../sql/atoms/term.js";
import type { Survey } from "../../survey.js";
import type { Candidate } from "../candidate.js";
import { CompositeJoins } from "./composite-joins.js";
import { copies } from "./copies.js";
import { spanOf } from "./days.js";
import { findFormat } from "./formats.js";
import type { FoundJoin } from "./inclusion.js";
import { Joins } from "./joins.js";
import { type ColumnProfile, type Profile, profiles } from "./profile.js";
import { findSentinel } from "./sentinels.js";
import { StoppedTables } from "./stopped-tables.js";
import { findValues } from "./values.js";

export interface DataOptions {
  /** Learns about these only. Others are read where a join or a look-alike leads to them. */
  readonly tables?: readonly string[] | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
  /** Told, in a sentence, of each table that could not be read in full. */
  readonly onUnread?: ((note: string) => void) | undefined;
}

/** A reader would guess what is weaker than this. */
const PLAIN = 0.2;
/** What is weaker than this is said on a table's column, and not again on each view of it. */
const WORTH_REPEATING = 0.6;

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
    const [profile, extent] = [await profileOf(table), await survey.extent(table.name)];
    if ("problem" in extent) options.onUnread?.(`The rows of ${table.name} could not be read. ${extent.problem}`);
    if (profile?.unread.length) options.onUnread?.(`In ${table.name}, ${list(profile.unread)} could not be read.`);
    if (profile) read.push(profile);
    else step();
    step();
  }
  const lastDays = read.flatMap(({ columns }) => columns.flatMap((own) => spanOf(own)?.last ?? [])).sort();
  // A few columns reach far back or ahead. The middle one ends about when the data does.
  const days = [Date.now(), Date.parse(lastDays[lastDays.length >> 1] ?? "")];
  const copiedFrom = copies(survey);
  const [joins, composites] = [new Joins(survey, profileOf, copiedFrom), new CompositeJoins(survey, profileOf)];
  const stopped = new StoppedTables(survey, profileOf);

  async function aboutColumns(profile: Profile): Promise<Candidate[]> {
    const keys = [profile.table, entries.get(profile.table)].flatMap((table) => table?.foreignKeys ?? []);
    const declared = keys.flatMap(({ columns }) => columns);
    const links: FoundJoin[] = [];
    for (const own of profile.columns.filter((one) => !isAmong(declared, one))) {
      const link = (await joins.find(profile, own)) ?? (await composites.find(profile, own));
      if (link) links.push(link);
    }
    const referring = [...declared, ...links.flatMap(({ on }) => on)];
    const found: (Candidate | undefined)[] = links.map(({ on: _, ...candidate }) => candidate);
    for (const own of profile.columns) {
      const refers = isAmong(referring, own);
      const format = await findFormat(survey, profile, own, { days, refers });
      // The table that a column refers to is the place for its values.
      found.push(format ?? (refers ? undefined : await findValues(survey, profile, own)), findSentinel(profile, own));
    }
    return found.filter((one) => one !== undefined);
  }

  const learned = new Set(tables.map(({ name }) => name));
  function unlessEcho(candidate: Candidate): Candidate | [] {
    const { claim, strength = 0 } = candidate;
    const source = claim.column === null ? undefined : copiedFrom({ table: claim.table, column: claim.column });
    if (source === undefined || !learned.has(source)) return candidate;
    return strength < WORTH_REPEATING ? [] : { ...candidate, strength: strength / 2 };
  }

  const found: Candidate[] = [];
  for (const profile of read) {
    found.push(...(await stopped.find(profile)), ...(await aboutColumns(profile)).flatMap(unlessEcho));
    step();
  }
  return found
    .filter((candidate) => isNews(candidate, entries.get(survey.table(candidate.claim.table))))
    .sort((a, b) => (b.strength ?? 0) - (a.strength ?? 0));
}

function isAmong(names: readonly string[], { column }: ColumnProfile): boolean {
  return names.some((name) => sameName(name, column));
}

function isNews({ claim, strength = 0 }: Candidate, entry: Table | undefined): boolean {
  const text = (claim.column === null ? entry : findNamed(entry?.columns ?? [], claim.column))?.description ?? "";
  const kind = kindOf(claim);
  // A list that people wrote and the data has left behind is a matter for `catalog check`.
  const isListed =
    claim.kind === "values" &&
    claim.needed.every(({ meaning }) => meaning === null) &&
    listedValues(text).filter((value) => has(claim.stored, value)).length > claim.stored.length / 2;
  const isHinted = claim.kind === "join" && strength <= PLAIN && hasName(text, bareName(claim.to.table));
  return (
    !isListed && !isHinted && !kind.isStated(claim, text) && Boolean(kind.say(claim, text) ?? kind.ask?.(claim, text))
  );
}
