import { isRecord } from "../../../core/collections.js";
import { fingerprint } from "../../../core/fingerprint.js";
import { sameName, type Target } from "../../../core/names.js";
import { type FactKey, factKey } from "../../facts.js";
import type { Exported } from "../../sources/sources.js";
import { OUR_TAG } from "../our-words.js";
import { columnAt, type Place, type Problem, sharedByAnchor } from "./places.js";
import type { DbtProject } from "./project.js";
import { type Fields, type Item, itemsOf, type Properties, withoutValue, withValue } from "./properties.js";
import type { Resource } from "./resources.js";

/** A column has room for one test of each kind. A table has room for one `unique`, of several columns. */
export interface TestSlot extends Target {
  readonly kind: "accepted_values" | "relationships" | "unique";
}

/** Under which its exports are remembered. */
export function testKey({ table, column, kind }: TestSlot): FactKey {
  return factKey("checks", { table, column, name: kind });
}

/** The test that keeps approved words true. */
export interface TestOffer {
  /** The proposal that last decided what it says, and the description in which it did. */
  readonly proposal: string;
  readonly words: Target;
  /** dbt's own arguments, but for `to`, which is the catalog's name of a table. */
  readonly args: Fields & { readonly to?: string };
  /** Why it is not known to pass today. */
  readonly problem?: string | undefined;
}

export interface TestHistory extends TestSlot {
  readonly offer: TestOffer | undefined;
  /** Each test that was handed out, by its fingerprint. */
  readonly exported: readonly Exported[];
  /** Those of their proposals that have been reverted or corrected. */
  readonly withdrawn: readonly string[];
}

interface Setting {
  readonly project: DbtProject;
  readonly find: (table: string) => Resource | Problem;
  /** Whether the offer's words are in git, are in this patch, or have been left out. */
  readonly words: "there" | "coming" | "left out";
}

interface Outcome {
  readonly file?: Properties | undefined;
  readonly reason?: string;
  readonly exported: readonly Exported[];
}

/** Tests and constraints that speak of the same thing, with those of the common packages. */
const RIVALS = {
  accepted_values: /accepted_values|values_to_(be_in|equal)_set/,
  relationships: /relationships|foreign_key/,
  unique: /unique|primary_key/,
};

/** Adds, updates or takes out one test. One that differs at all from what was handed out is a person's, and stays. */
export function editTest(place: Place, history: TestHistory, setting: Setting): Outcome {
  const { offer, exported, withdrawn } = history;
  const { holder, rivals, add } = slotAt(place, history, setting.project);
  const marksOf = (test: unknown) => exported.filter(({ against }) => against === fingerprint(test));
  const ours = holder && testsOf(holder).find(({ test }) => marksOf(test).length > 0);
  // A test that left with its words, and has not arrived with them, was taken out of the patch or of the file.
  const seen = rivals.length > 0 || exported.some((mark) => mark.seen || (mark.withWords && setting.words === "there"));
  const asItIs = { exported: exported.map((mark) => ({ ...mark, seen })) };
  const leave = (reason: string): Outcome => ({ ...asItIs, reason });
  const remove = (file: Properties | undefined) => file && holder && ours && withoutValue(file, holder, ours.at);
  const unseen = exported.map((mark) => ({ ...mark, seen: false, withWords: false }));

  if (!offer) {
    if (!ours) {
      const isEdited = withdrawn.length > 0 && JSON.stringify(rivals).includes(`"${OUR_TAG}"`);
      return isEdited ? leave("Its words are gone, but it has been edited since. Take it out by hand.") : { exported };
    }
    if (!marksOf(ours.test).some(({ proposal }) => withdrawn.includes(proposal))) return asItIs;
    const file = remove(place.file);
    return file ? { file, exported: unseen } : leave(sharedByAnchor(place));
  }
  if (setting.words === "left out" || (rivals.length > 0 && !ours)) return asItIs;
  if (seen && !ours) return leave("It was exported before, and has been taken out in dbt since.");
  const made = testOf(history, offer, setting);
  if ("problem" in made) return leave(made.problem);
  if (ours && fingerprint(ours.test) === fingerprint(made.test)) return asItIs;
  if (ours && marksOf(ours.test).at(-1)?.proposal === offer.proposal) return asItIs;
  if (offer.problem) return leave(offer.problem);

  const added = add(made.test);
  if (added && "problem" in added) return leave(added.problem);
  const file = ours ? remove(added) : added;
  if (!file) return leave(sharedByAnchor(place));
  const against = fingerprint(made.test);
  const mark = {
    format: "dbt",
    proposal: offer.proposal,
    against,
    seen,
    withWords: setting.words === "coming",
  } as const;
  return { file, exported: [...asItIs.exported.filter((old) => old.against !== against), mark] };
}

function slotAt(place: Place, { kind, column }: TestSlot, project: DbtProject) {
  const { entry, version } = place;
  const cell = column === null ? undefined : columnAt(place, column);
  const holder = cell ? cell.own : (version ?? entry);
  const declared = (items: readonly (Item | undefined)[]): unknown[] =>
    items
      .flatMap((item) =>
        item ? [...testsOf(item), ...itemsOf(item, "constraints").map(({ fields }) => ({ test: fields }))] : [],
      )
      .map(({ test }) => test)
      .filter((test) => RIVALS[kind].test(nameOf(test)));
  const isOnColumn = (test: unknown): boolean => {
    const [only = "", another] = columnsOf(test);
    return column === null ? another !== undefined || /\W/.test(only) : another === undefined && sameName(only, column);
  };
  return {
    holder,
    rivals: [...declared([cell?.own, cell?.shared]), ...declared([entry, version]).filter(isOnColumn)],
    add(test: unknown): Properties | Problem | undefined {
      const key = (holder && keyOf(holder)) ?? usualKey(place.file, project);
      if (!holder) return cell?.add({ [key]: [test] });
      if (holder === version && !keyOf(version) && testsOf(entry).length > 0)
        return { problem: "A version's own tests would switch off those that it shares." };
      return withValue(place.file, [...holder.path, key, testsOf(holder).length], test);
    },
  };
}

function keyOf({ fields }: Item): string | undefined {
  return ["data_tests", "tests"].find((key) => key in fields);
}

function testsOf(item: Item): { test: unknown; at: [string, number] }[] {
  const key = keyOf(item) ?? "";
  const tests = item.fields[key];
  return Array.isArray(tests) ? tests.map((test, i) => ({ test, at: [key, i] })) : [];
}

function nameOf(test: unknown): string {
  return String(isRecord(test) ? (test.test_name ?? test.type ?? Object.keys(test)[0]) : test);
}

/** Of a test or constraint that stands on the table. */
function columnsOf(test: unknown): string[] {
  if (!isRecord(test)) return [];
  const named = test.column_name ?? test.columns ?? test.combination_of_columns ?? test.column_list;
  return named ? [named].flat().map(String) : Object.values(test).flatMap(columnsOf);
}

/** Whether the dbt that wrote the manifest is this release or later. Undefined if nothing says. */
function isAtLeast({ build }: DbtProject, release: string): boolean | undefined {
  const own = build?.metadata.dbt_version;
  return own ? own.localeCompare(release, "en", { numeric: true }) >= 0 : undefined;
}

function usualKey(file: Properties, project: DbtProject): string {
  const [used] = [file, ...project.properties.values()].flatMap(
    ({ data }) => /"((?:data_)?tests)":\[/.exec(JSON.stringify(data))?.[1] ?? [],
  );
  return used ?? (isAtLeast(project, "1.8") ? "data_tests" : "tests");
}

/** The flag came with dbt 1.10.5, and is on from 1.10.8. Either spelling draws a warning under the other setting. */
function nestsArguments(project: DbtProject): boolean {
  const flag = isAtLeast(project, "1.10.5") === false ? false : project.flags.require_generic_test_arguments_property;
  const isUsed = ({ data }: Properties): boolean => JSON.stringify(data).includes('"arguments":{');
  return flag ?? isAtLeast(project, "1.10.8") ?? [...project.properties.values()].some(isUsed);
}

function testOf({ kind }: TestSlot, { args }: TestOffer, { project, find }: Setting): { test: Fields } | Problem {
  const parent = args.to === undefined ? undefined : find(args.to);
  if (parent && "problem" in parent) return { problem: `It points to ${args.to}. ${parent.problem}` };
  const own = { ...args, ...(parent && { to: callOf(parent) }) };
  const nested = Object.keys(own).length > 0 && nestsArguments(project);
  return { test: { [kind]: { ...(nested ? { arguments: own } : own), config: { tags: [OUR_TAG] } } } };
}

function callOf({ source, package: owner, name, version }: Resource): string {
  const names = [source || owner, name].filter(Boolean).map((part) => `'${part}'`);
  const pinned = version && `, v=${String(Number(version)) === version ? version : `'${version}'`}`;
  return `${source ? "source" : "ref"}(${names.join(", ")}${pinned})`;
}
