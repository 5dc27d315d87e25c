import { groupBy } from "../../core/collections.js";
import { hideSecrets } from "../../io/secrets.js";
import type { OnProgress } from "../../runs/execute/execute-run.js";
import { readAudit } from "../../store/audit.js";
import { draftedIn, withDrafted } from "../../suites/drafted.js";
import type { Question } from "../../suites/question.js";
import { type StoredSuite, StoredSuites } from "../../suites/stored-suites.js";
import { extendSuite } from "../../suites/write-suite.js";
import { DRAFTED, type Drafts, draftQuestions, hasLeads } from "../../upkeep/questions/draft-questions.js";
import { type Lead, REASONS, type Refusal } from "../../upkeep/questions/lead.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import type { Workspace } from "../project/workspace.js";
import { suiteOutput, suiteToExtend } from "../suites/load-suite.js";
import { openSurvey } from "./open-survey.js";

export const FIRST_SUITE = "First suite";
const DRAFTS_WAITING = 10;
/** How many of the latest deletions keep a question from being drafted again. */
const DELETIONS_READ = 10_000;

export interface DraftOptions {
  /** The most drafts that may wait for a person at once. */
  readonly limit?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: OnProgress | undefined;
}

export interface DraftedSuite {
  readonly added: readonly {
    readonly id: string;
    readonly question: string;
    readonly sql: string;
    readonly source: Lead["source"];
    readonly from: string;
  }[];
  /** What gave no question, by its reason. */
  readonly skipped: readonly {
    readonly reason: Refusal["reason"];
    readonly message: string;
    readonly items: readonly { readonly from: string; readonly detail: string | null }[];
  }[];
  /** What the suite has already, or was drafted before and deleted. */
  readonly known: number;
  /** What there was no room to try. */
  readonly untried: number;
  /** The suite's drafts that nobody has confirmed, with the new ones. */
  readonly waiting: number;
}

/** Adds to a suite's file, and never changes a question that is in it. */
export async function draftSuiteFile(
  workspace: Workspace,
  path: string,
  options: DraftOptions = {},
): Promise<DraftedSuite & { readonly path: string }> {
  const write = suiteOutput(workspace, path);
  const { text, existing } = await suiteToExtend(workspace, path);
  const drafts = await draftFor(workspace, { own: existing, existing, dropped: draftedIn(text) }, options);
  const now = await suiteToExtend(workspace, path);
  const added = stillNew(drafts, now.existing);
  const questions = added.map(({ question }) => question);
  if (added.length > 0) write(withDrafted(extendSuite(now.text, questions), questions));
  return { path, ...outcomeOf({ ...drafts, added }, now.existing) };
}

/** Adds to the stored suite of this name, which is made once there is a question for it. */
export async function draftStoredSuite(
  workspace: Workspace,
  name: string,
  options: DraftOptions = {},
): Promise<DraftedSuite & { readonly suite: StoredSuite | undefined }> {
  const read = async (shelf: StoredSuites) => {
    const suite = (await shelf.list()).find((own) => own.name === name.trim());
    return { suite, own: suite ? await shelf.questions(suite) : [] };
  };
  const shelf = new StoredSuites(workspace.store);
  const existing = (await Promise.all((await shelf.list()).map((suite) => shelf.questions(suite)))).flat();
  const deletions = await readAudit(workspace.store, { actions: ["question-deleted"] }, DELETIONS_READ);
  const dropped = deletions.flatMap(({ text }) => text ?? []);
  const drafts = await draftFor(workspace, { own: (await read(shelf)).own, existing, dropped }, options);
  return workspace.store.transaction(async (store) => {
    const inside = new StoredSuites(store);
    const now = await read(inside);
    const added = stillNew(drafts, now.own);
    const suite = now.suite ?? (added.length > 0 ? await inside.add(name, []) : undefined);
    for (const { question } of added) if (suite) await inside.save(suite, question);
    return { suite, ...outcomeOf({ ...drafts, added }, now.own) };
  });
}

/** Whether drafting is worth offering. A catalog that is elsewhere is not read for this, and counts as having something. */
export async function canDraftSuite({ settings, catalog, proposals }: Workspace): Promise<boolean> {
  if (settings.warehouse === undefined) return false;
  if (catalog.location) return true;
  const [saved, applied] = [await catalog.savedQueries(), await proposals.list(["applied"])];
  return hasLeads({ catalog: await catalog.read(), saved, proposals: applied });
}

/** Someone may have changed the suite while the queries ran. */
function stillNew({ added }: Drafts, now: readonly Question[]): Drafts["added"] {
  const ids = new Set(now.map(({ id }) => id));
  return added.filter(({ question }) => !ids.has(question.id));
}

interface Destination {
  /** The suite's own questions, and all that are not to come again. */
  readonly own: readonly Question[];
  readonly existing: readonly Question[];
  readonly dropped: readonly string[];
}

async function draftFor(workspace: Workspace, { own, ...had }: Destination, options: DraftOptions): Promise<Drafts> {
  const { limit = DRAFTS_WAITING, signal, onProgress } = options;
  const { limits } = workspace.settings;
  const [open, catalog] = [await workspace.warehouse(), await workspace.catalog.read()];
  const survey = await openSurvey(workspace, catalog, signal);
  const screened = survey.privacy.screening(open);
  const warehouse: Warehouse = {
    ...screened,
    query: (sql, given) => screened.query(sql, { ...given, seconds: limits.probeSeconds }),
  };
  return draftQuestions({
    ...{ ...had, warehouse, survey, catalog, signal, onProgress },
    saved: await workspace.catalog.savedQueries(),
    proposals: await workspace.proposals.list(["applied", "pending", "asking"]),
    wanted: Math.max(0, Math.min(limit - draftsIn(own), limits.suiteQuestions - own.length)),
    hideSecrets: (text) => hideSecrets(text, workspace.place.env),
  });
}

function draftsIn(questions: readonly Question[]): number {
  return questions.filter(({ unconfirmed, tags }) => unconfirmed !== null && tags.includes(DRAFTED)).length;
}

function outcomeOf({ added, skipped, known, untried }: Drafts, before: readonly Question[]): DraftedSuite {
  return {
    added: added.map(({ question: { id, question, sql }, ...rest }) => ({ id, question, sql: sql[0] ?? "", ...rest })),
    skipped: [...groupBy(skipped, ({ reason }) => reason)]
      .map(([reason, same]) => ({
        reason,
        message: REASONS[reason],
        items: same.map(({ from, detail }) => ({ from, detail: detail ?? null })),
      }))
      .sort((a, b) => b.items.length - a.items.length),
    known,
    untried,
    waiting: draftsIn(before) + added.length,
  };
}
