import { isDeepStrictEqual } from "node:util";
import type { Catalog } from "../../catalog/catalog.js";
import { findNamed } from "../../core/names.js";
import { gapKey, subjectOf } from "../../core/subject.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Gap } from "../../referee/diagnosis.js";
import type { RunRecord } from "../../runs/run.js";
import { wordingOf } from "../../suites/identity.js";
import type { Question } from "../../suites/question.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";
import { type Obstacle, obstaclesIn } from "../review/draftable.js";
import { type DescribedSuite, suiteOfRun } from "../suites/describe-suites.js";

/** A gap as it stands today. */
export interface GapOutlook {
  readonly gap: Gap;
  /** Its table's. Undefined where the catalog could not be read. */
  readonly owners: readonly string[] | undefined;
  /** Undefined where healing the run would draft for it. */
  readonly obstacle: Obstacle | undefined;
  readonly lastProposal: Proposal | undefined;
}

/** What has become of a question since a run asked it, and so what can be done about it now. */
export interface Outlook {
  readonly gaps: readonly GapOutlook[];
  /** The stored suite that was run, if it is still there. */
  readonly suite: DescribedSuite | undefined;
  /** Whether that suite has the question as it was asked, with another expected answer, or no longer. */
  readonly inSuite: "same" | "changed" | undefined;
  /** The run that has the diagnosis of an answer that was marked wrong, where that is another. */
  readonly diagnosedIn: string | undefined;
}

/** `readCatalog` is only called where there is a gap. */
export async function outlookOf(
  workspace: Workspace,
  run: RunRecord,
  id: string,
  readCatalog: () => Promise<Catalog | undefined>,
): Promise<Outlook> {
  const { question, result } = await workspace.runs.result(run, id);
  const suite = await suiteOfRun(workspace, run);
  const now = suite && (await new StoredSuites(workspace.store).find(suite, id));
  const isThere = now && wordingOf(now.question) === wordingOf(question.question);
  const beside = await workspace.runs.find(result.markedWrong?.run);
  return {
    gaps: await gapsToday(workspace, run, result.diagnosis?.gaps ?? result.lookedUp ?? [], readCatalog),
    suite,
    inSuite: !isThere ? undefined : isDeepStrictEqual(answerOf(now), answerOf(question)) ? "same" : "changed",
    diagnosedIn: beside?.id === run.id ? undefined : beside?.id,
  };
}

function answerOf({ sql, rows, unanswerable }: Question): unknown {
  return { sql, rows, unanswerable };
}

async function gapsToday(
  workspace: Workspace,
  run: RunRecord,
  gaps: readonly Gap[],
  readCatalog: () => Promise<Catalog | undefined>,
): Promise<GapOutlook[]> {
  if (gaps.length === 0) return [];
  const [catalog, proposals] = [await readCatalog(), await workspace.proposals.list()];
  const obstacleTo = await obstaclesIn(workspace, run);
  return Promise.all(
    gaps.map(async (gap) => ({
      gap,
      owners: catalog && (findNamed(catalog.tables, gap.table)?.owners ?? []),
      obstacle: await obstacleTo(subjectOf(gap)),
      lastProposal: proposals.findLast((proposal) => gapKey(proposal.gap) === gapKey(gap)),
    })),
  );
}
