import { OutageError } from "../../../core/errors.js";
import { gapName } from "../../../core/subject.js";
import type { Proposal } from "../../../proposals/proposal.js";
import { checkTable } from "../../../upkeep/check/check-table.js";
import { correctionOf } from "../../../upkeep/check/drafts.js";
import { entriesOf } from "../../../upkeep/check/passages.js";
import type { Workspace } from "../../project/workspace.js";
import { openSurvey } from "../../upkeep/open-survey.js";

/** Says so where the data has moved on while a correction waited. A warehouse that is down says nothing against it. */
export async function whyNotCorrect(
  workspace: Workspace,
  { gap, author, wording }: Proposal,
): Promise<string | undefined> {
  const old = wording?.inPlaceOf;
  if (author !== null || old === undefined) return undefined;
  const catalog = await workspace.catalog.read();
  const applied = await workspace.proposals.list(["applied"]);
  const isOwn = (place: Parameters<typeof gapName>[0]): boolean => gapName(place) === gapName(gap);
  const survey = await openSurvey(workspace, catalog).catch(unlessOutage);
  const entry = survey && entriesOf(catalog, survey, applied).entries.find(({ table }) => table.name === gap.table);
  const texts = entry?.texts?.filter(({ place, passage }) => isOwn(place) && passage.text.includes(old)) ?? [];
  if (!entry || texts.length === 0) return undefined;
  const table = { ...entry.table, primaryKey: [], foreignKeys: [] };
  const results = await checkTable({ ...entry, table, texts }).catch(unlessOutage);
  if (!results || results.statements.some(({ why }) => why !== null)) return undefined;
  // A column that has become personal gives counts alone now, and the refusal for that names the real cause.
  const isWithheld = gap.column !== null && survey?.privacy.withholds(gap.table, gap.column);
  if (isWithheld && results.findings.some(({ statement }) => old.includes(statement))) return undefined;
  const [first, ...rest] = results.findings.filter(({ statement, inDoubt }) => !inDoubt && old.includes(statement));
  if (first && correctionOf([first, ...rest]).wording?.text === wording?.text) return undefined;
  return "The data has changed again since this was drafted, and no longer calls for these words.";
}

function unlessOutage(error: unknown): undefined {
  if (!(error instanceof OutageError)) throw error;
}
