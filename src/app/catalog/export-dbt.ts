import type { Catalog } from "../../catalog/catalog.js";
import { NOTE_WORD } from "../../catalog/datahub/notes.js";
import { type TestHistory, type TestSlot, testKey } from "../../catalog/dbt/export/data-tests.js";
import { type DbtPatch, dbtPatch } from "../../catalog/dbt/export/dbt-patch.js";
import { readDbtProject } from "../../catalog/dbt/export/project.js";
import { loadNodes } from "../../catalog/embedded/node-rows.js";
import { additionOf, byId, type Change, describeFact, type FactKey, factId, factKey } from "../../catalog/facts.js";
import { isRecordTitle } from "../../catalog/records.js";
import { approvedEdits, type TextChange } from "../../catalog/sources/approved-text.js";
import { loadSources, saveSources } from "../../catalog/sources/source-rows.js";
import { lastSaid, type Sources, sourcesOf, withExported } from "../../catalog/sources/sources.js";
import { isOfValues } from "../../claims/of-values.js";
import { groupBy, unique } from "../../core/collections.js";
import { MetamendError } from "../../core/errors.js";
import { findNamed, targetName } from "../../core/names.js";
import { describesData, type Proposal } from "../../proposals/proposal.js";
import { type ApprovedText, testOffers, whyNotPassing } from "../../upkeep/test-offers.js";
import { importLimit } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";
import { openSurvey } from "../upkeep/open-survey.js";
import { defaultSchema } from "./fill-catalog.js";

type Decided = Change & Pick<Proposal, "id" | "status" | "claims" | "gap">;
type AllSources = ReadonlyMap<string, Sources>;

/** What reviewers approved for descriptions and terms, wherever it landed, as a patch for a dbt project. */
export async function exportForDbt(workspace: Workspace, dir: string, { tests = true } = {}): Promise<DbtPatch> {
  const { settings, store, dialect } = workspace;
  const project = readDbtProject(dir, importLimit(settings));
  const [changes, catalog, sources] = [
    await decided(workspace),
    await workspace.catalog.read(),
    await loadSources(store),
  ];
  const historyOf = (key: FactKey, own: readonly Decided[], inCatalog: string) => {
    const having = (status: string) =>
      own
        .filter((change) => change.status === status)
        .map(({ id, before, after, claims }) => ({ proposal: id, before: before ?? "", after: after ?? "", claims }));
    const known = sourcesOf(sources, key);
    const imported = lastSaid(known, { format: "dbt", name: project.name })?.text ?? "";
    return { applied: having("applied"), reverted: having("reverted"), inCatalog, imported, exported: known.exported };
  };
  const describes = ({ kind, name }: Change): boolean =>
    kind === "description" || (kind === "document" && !!name?.startsWith(`${NOTE_WORD} note`));

  const skipped = changes
    .filter((change) => change.status === "applied" && !describes(change) && !isRecordTitle(change.name ?? ""))
    .filter(({ kind }) => ["document", "owner"].includes(kind))
    .map((change) => ({ target: describeFact(change), reason: "Only descriptions and terms are exported to dbt." }));
  const byTarget = groupBy(changes.filter(describes), (change) => {
    const table = findNamed(catalog.tables, change.table ?? "");
    return (change.column === null ? table : findNamed(table?.columns ?? [], change.column)) ?? describeFact(change);
  });
  const descriptions = [...byTarget].flatMap(([found, own]) => {
    if (typeof found === "string") {
      if (own.some(({ status }) => status === "applied"))
        skipped.push({ target: found, reason: "The catalog has no such table or column." });
      return [];
    }
    const target = {
      table: findNamed(catalog.tables, own[0].table ?? "")?.name ?? "",
      column: own[0].column && found.name,
    };
    const ofValues = own
      .filter((change) =>
        change.claims.some((claim) => isOfValues(claim, additionOf(change) ?? "", change.before ?? "", catalog)),
      )
      .map(({ id }) => id);
    return { ...target, ...historyOf(factKey("description", target), own, found.description), ofValues };
  });
  const defining = changes.filter(({ kind }) => kind === "term");
  const terms = [...groupBy(defining, ({ name }) => name?.toLowerCase()).values()].map((own) => {
    const first = own.find(({ status }) => status === "applied") ?? own[0];
    const { name, definition } = findNamed(catalog.terms, first.name ?? "") ?? {
      name: first.name ?? "",
      definition: "",
    };
    return { name, table: first.gap.table, ...historyOf(factKey("term", { name }), own, definition) };
  });

  const { exported, found, ...patch } = dbtPatch(
    project,
    {
      descriptions,
      terms,
      tests: tests ? await testHistories(workspace, descriptions, catalog, sources) : [],
      asFound: (key) => sourcesOf(sources, key).asFound,
    },
    {
      ...{ catalog, dialect, imported: await loadNodes(store) },
      defaultSchema: workspace.catalog.location?.schema ?? (await defaultSchema(workspace)),
    },
  );
  await store.transaction(async (inside) => {
    const before = await loadSources(inside);
    const noted = found.map(({ key, asFound }) => ({ ...sourcesOf(before, key), asFound }));
    await saveSources(inside, noted);
    const now = new Map([...before, ...byId(noted)]);
    const marked = exported.map(({ key, exported: marks }) => {
      const known = sourcesOf(now, key);
      return key.kind === "checks" ? { ...known, exported: marks } : withExported(known, marks);
    });
    // These words leave without their tests, so a test that does not follow them was not turned down.
    const parted = (tests ? [] : testRows(now)).map((row) => ({
      ...row,
      exported: row.exported.map((mark) => ({ ...mark, withWords: false })),
    }));
    await saveSources(inside, [...marked, ...parted]);
  });
  return { ...patch, skipped: [...patch.skipped, ...skipped] };
}

/** Oldest first. */
async function decided({ proposals }: Workspace): Promise<Decided[]> {
  const writtenAt = ({ journal, decidedAt }: Proposal): string => journal?.writtenAt ?? decidedAt ?? "";
  return (await proposals.list())
    .filter(
      ({ kind, status }) => (describesData({ kind }) || kind === "impact") && ["applied", "reverted"].includes(status),
    )
    .sort((a, b) => writtenAt(a).localeCompare(writtenAt(b)))
    .flatMap(({ id, status, claims, gap, changes }) =>
      changes.map((change) => ({ ...change, id, status, claims, gap })),
    );
}

function testRows(sources: AllSources): Sources[] {
  return [...sources.values()].filter(({ kind }) => kind === "checks");
}

/** Each test that approved words call for, tried on today's data, and each that was handed out before. */
async function testHistories(
  workspace: Workspace,
  texts: readonly (ApprovedText & { readonly reverted: readonly TextChange[] })[],
  catalog: Catalog,
  sources: AllSources,
): Promise<TestHistory[]> {
  const offers = testOffers(texts, catalog);
  const survey = offers.length > 0 && (await openSurvey(workspace, catalog).catch(problemOf));
  const tried = new Map<string, TestHistory["offer"]>();
  for (const offer of offers) {
    const problem = survey && (typeof survey === "string" ? survey : await whyNotPassing(offer, survey));
    tried.set(factId(testKey(offer)), { ...offer, problem: problem || undefined });
  }
  const withdrawn = texts.flatMap(({ applied, reverted }) => {
    const corrected = applied
      .slice(0, approvedEdits(applied).findLastIndex(({ replaces }) => replaces) + 1)
      .slice(0, -1);
    return [...reverted, ...corrected].map(({ proposal }) => proposal);
  });
  const earlier = testRows(sources).map(({ table, column, name }) => ({ table, column, kind: name }) as TestSlot);
  return unique([...offers, ...earlier], (slot) => `${targetName(slot)} ${slot.kind}`).map(
    ({ table, column, kind }) => {
      const key = testKey({ table, column, kind });
      const { exported } = sourcesOf(sources, key);
      const own = withdrawn.filter((id) => exported.some(({ proposal }) => proposal === id));
      return { table, column, kind, offer: tried.get(factId(key)), exported, withdrawn: own };
    },
  );
}

/** The texts can go without a warehouse. */
function problemOf(error: unknown): string {
  if (!(error instanceof MetamendError)) throw error;
  return `It could not be tried. ${error.problem}`;
}
