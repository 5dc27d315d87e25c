import { type Target, targetName } from "../../../core/names.js";
import type { Dialect } from "../../../core/schema.js";
import { filePatch } from "../../../io/files/patch.js";
import { describeFact, type FactKey, factId, factKey } from "../../facts.js";
import { sameText } from "../../sources/approved-text.js";
import type { AsFound, Exported } from "../../sources/sources.js";
import { entryOf, isBareFile, respelled, withoutEntry, withSpelling } from "./as-found.js";
import { editTest, type TestHistory, type TestOffer, testKey } from "./data-tests.js";
import { editBlocks, type Plan, startsWith } from "./docs-blocks.js";
import { resourceFinder, type Tables } from "./finder.js";
import { leadingCall, literal, rendered, withEnd } from "./jinja.js";
import {
  descriptionAt,
  type Files,
  type Place,
  type Problem,
  placeOf,
  type Spot,
  sharedByAnchor,
  withoutCopy,
} from "./places.js";
import type { DbtProject } from "./project.js";
import type { Properties } from "./properties.js";
import { rootFinder } from "./same-column.js";
import { type Defined, termHome } from "./terms.js";
import { type TextHistory, type Wanted, wantedText } from "./wanted-text.js";

export type Described = Target & TextHistory;

export interface Approved {
  readonly descriptions: readonly Described[];
  readonly terms: readonly Defined[];
  readonly tests: readonly TestHistory[];
  /** What earlier exports noted of a text's place. */
  asFound?(key: FactKey): AsFound | undefined;
}

export interface DbtPatch {
  /** For `git apply` or `patch -p1` in the dbt project's folder. Empty if the project has it all already. */
  readonly patch: string;
  readonly files: readonly string[];
  readonly skipped: readonly { readonly target: string; readonly reason: string }[];
}

/** What the next export needs to know of this one. */
interface Remembered {
  readonly exported: readonly Pick<Outcome, "key" | "exported">[];
  readonly found: readonly { readonly key: FactKey; readonly asFound: AsFound }[];
}

/** What became of one text or test. */
interface Outcome {
  readonly key: FactKey;
  readonly target: string;
  readonly reasons: readonly string[];
  readonly exported: readonly Exported[];
}

/** A text to be written. Each edit moves those after it, so its spot is looked for anew. */
interface Job extends Pick<Outcome, "key" | "target"> {
  readonly history: TextHistory;
  locate(): Spot | Problem;
  decide(inGit: string): Wanted;
}

/** Turns approved edits into a patch for a dbt project's own files. It changes no file. */
export function dbtPatch(
  project: DbtProject,
  approved: Approved,
  tables: Tables & { readonly dialect: Dialect },
): DbtPatch & Remembered {
  const find = resourceFinder(project, tables);
  const files: Files = new Map(project.properties);
  const at = <T>(table: string, use: (place: Place) => T, among = files): T | Problem => {
    const found = find(table);
    const place = "problem" in found ? found : placeOf(found, project, among);
    return "problem" in place ? place : use(place);
  };
  const found = new Map<string, Remembered["found"][number]>();
  const asFound = (key: FactKey): AsFound => found.get(factId(key))?.asFound ?? approved.asFound?.(key) ?? {};
  const note = (key: FactKey, now: AsFound) => found.set(factId(key), { key, asFound: { ...asFound(key), ...now } });
  const touched: Target[] = [];
  const save = ({ path }: Place, file: Properties, { table, column }: Pick<FactKey, "table" | "column">): void => {
    files.set(path, file);
    if (table) touched.push({ table, column });
    if (table && column) at(table, (place) => files.set(path, withoutCopy(place, column) ?? file));
  };
  const jobs = [
    ...approved.descriptions.map(
      (history): Job => ({
        ...{ history, key: factKey("description", history), target: targetName(history) },
        locate: () => at(history.table, (place) => descriptionAt(place, history.column)),
        decide: (inGit) => wantedText(inGit, history),
      }),
    ),
    ...approved.terms.map((history): Job => {
      const key = factKey("term", { name: history.name });
      return {
        ...{ history, key, target: describeFact(key) },
        ...termHome(history, files, (table) => at(table, (place) => place)),
      };
    }),
  ];

  const planned = jobs.map((job): Pick<Outcome, "reasons" | "exported"> & { job: Job; plan?: Plan } => {
    const spot = job.locate();
    if ("problem" in spot) return { job, reasons: job.history.applied.length > 0 ? [spot.problem] : [], exported: [] };
    const { text, ...outcome } = job.decide(textAt(spot, project.docs));
    return { job, ...outcome, plan: { spot, column: job.key.column, history: job.history, text } };
  });
  const plans = planned.flatMap(({ plan }) => plan ?? []);
  const { markdown, docs } = editBlocks(project, plans, () => rootFinder(project, find, tables));
  const texts = planned.map(({ job: { key, target, locate }, plan, reasons, exported }): Outcome => {
    const spot = plan && locate();
    if (!plan || !spot || "problem" in spot || sameText(plan.text, textAt(spot, docs)))
      return { key, target, reasons, exported };
    const earlier = asFound(key).spellings?.findLast(({ jinja }) =>
      sameText(plan.text, textAt({ ...spot, text: jinja }, docs)),
    );
    const edited = spot.write(earlier?.jinja ?? jinjaFor(plan.text, spot, docs));
    if (edited) {
      note(key, withSpelling(asFound(key), spot));
      save(spot.place, edited, key);
      const now = earlier && locate();
      if (now && !("problem" in now)) files.set(now.place.path, respelled(now, earlier) ?? now.place.file);
    }
    return edited
      ? { key, target, reasons, exported }
      : {
          key,
          target,
          reasons: [...reasons, sharedByAnchor(spot.place)],
          exported: exported.filter(({ seen }) => seen),
        };
  });

  const tests = approved.tests.map((history): Outcome => {
    const done = at(history.table, (place) => {
      const outcome = editTest(place, history, { project, find, words: standingOf(history.offer, texts) });
      if (outcome.file) save(place, outcome.file, history);
      return outcome;
    });
    // Where the table has no place, its description has said so.
    const { reason, exported } = "problem" in done ? { reason: undefined, exported: history.exported } : done;
    const target = `the ${history.kind} test of ${targetName(history)}`;
    return { key: testKey(history), target, reasons: reason ? [reason] : [], exported };
  });

  // What an export added only to hold its words goes with the last of them.
  const untouched: Files = new Map(project.properties);
  const isOurs = (target: Target, before: unknown): boolean => {
    const key = factKey("description", target);
    if (before !== "filled") note(key, { wasMissing: before === "missing" });
    return asFound(key).wasMissing ?? false;
  };
  for (const { table, column } of touched)
    at(table, (place) => {
      if (
        !column ||
        !isOurs(
          { table, column },
          at(table, (old) => entryOf(old, column), untouched),
        )
      )
        return;
      if (entryOf(place, column) === "bare") files.set(place.path, withoutEntry(place, column) ?? place.file);
    });
  const emptied = new Set<string>();
  for (const { table } of [...touched, ...approved.terms.filter(({ table }) => table)])
    at(table, (place) => {
      const wasBare = at(table, isBareFile, untouched) === true;
      const before = !untouched.has(place.path) ? "missing" : wasBare ? "bare" : "filled";
      if (files.has(place.path) && isOurs({ table, column: null }, before) && isBareFile(place))
        emptied.add(place.path);
    });

  const changed = [
    ...[...files].map(
      ([path, { text }]) => [path, untouched.get(path)?.text, emptied.has(path) ? undefined : text] as const,
    ),
    ...[...markdown].map(([path, text]) => [path, project.markdown.get(path), text] as const),
  ].filter(([, before, after]) => before !== after);
  const outcomes = [...texts, ...tests];
  return {
    patch: changed.map((file) => filePatch(...file)).join(""),
    files: changed.map(([path]) => path),
    skipped: outcomes.flatMap(({ target, reasons }) => reasons.map((reason) => ({ target, reason }))),
    exported: outcomes.filter(({ exported }) => exported.length > 0),
    found: [...found.values()],
  };
}

function standingOf(offer: TestOffer | undefined, texts: readonly Outcome[]): "there" | "coming" | "left out" {
  const { exported = [] } = texts.find(({ target }) => offer && target === targetName(offer.words)) ?? {};
  const mark = exported.find(({ proposal }) => proposal === offer?.proposal);
  return !mark || mark.dropped ? "left out" : mark.seen ? "there" : "coming";
}

function textAt({ text, renderedTwice, place }: Spot, docs: DbtProject["docs"]): string {
  return rendered(renderedTwice && place.version?.fields.description ? rendered(text, docs) : text, docs);
}

/** Keeps as much of the Jinja that is there as it can, a `doc()` above all. */
function jinjaFor(wanted: string, spot: Spot, docs: DbtProject["docs"]): string {
  const { text, renderedTwice, place } = spot;
  const protect = (words: string): string => (renderedTwice ? literal(literal(words)) : literal(words));
  if (renderedTwice && !place.version?.fields.description) return protect(wanted);
  const call = leadingCall(text)?.call ?? "";
  const block = rendered(call, docs).trim();
  return (
    withEnd(text, textAt(spot, docs), wanted, protect) ??
    (call && startsWith(wanted, block) ? withEnd(call, block, wanted, protect) : undefined) ??
    protect(wanted)
  );
}
