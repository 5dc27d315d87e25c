import { factId } from "../../catalog/facts.js";
import { sameName } from "../../core/names.js";
import type { Undrafted } from "../../healing/heal-all-gaps.js";
import type { Proposal } from "../../proposals/proposal.js";
import { inTurn } from "../../store/lease.js";
import type { Candidate } from "../../upkeep/learn/candidate.js";
import { learnFromData } from "../../upkeep/learn/data/index.js";
import { openLog, type QueryLog } from "../../upkeep/learn/history/log-file.js";
import type { TrustedSql } from "../../upkeep/learn/history/trusted-sql.js";
import { rank } from "../../upkeep/learn/rank.js";
import { learnFromSql, useIn } from "../../upkeep/learn/sql/index.js";
import { logLimit } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";
import { gatherSql } from "./gather-sql.js";
import { LearnedDrafts, placeOf, type Topic, whyNotBorneOut } from "./learned-drafts.js";
import { openSurvey, tablesNamed } from "./open-survey.js";

export const USUAL_LIMIT = 10;

export interface LearnOptions {
  readonly logs?: readonly QueryLog[] | undefined;
  /** Learns about these tables only. */
  readonly tables?: readonly string[] | undefined;
  /** The most learned proposals that may wait at once, with those of earlier calls. */
  readonly limit?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

export interface Learning extends Omit<TrustedSql, "queries"> {
  /** The learned proposals that wait, whether drafted now or before, in the order of review. */
  readonly proposals: readonly Proposal[];
  /** How many of them are new. */
  readonly drafted: number;
  /** The descriptions that there is more to say about, once some of those are decided. */
  readonly heldBack: number;
  /** What a guard refused, or the memory mutes. */
  readonly undrafted: readonly Undrafted[];
  /** What could not be read at all, in sentences. */
  readonly notes: readonly string[];
}

/** Proposes what the data and the team's SQL show, and the catalog does not say. Safe to repeat. */
export async function learn(workspace: Workspace, options: LearnOptions = {}): Promise<Learning> {
  const { signal } = options;
  const logs = (options.logs ?? []).map((log) => openLog(log, logLimit(workspace.settings)));
  const catalog = await workspace.catalog.read();
  const tables = tablesNamed(catalog, options.tables);
  const survey = await openSurvey(workspace, catalog, signal);

  const { queries, ...read } = await gatherSql(workspace, survey.schema, logs, signal);

  const isWanted = (table: string): boolean => tables?.some((name) => sameName(name, table)) ?? true;
  const steps = (tables ?? catalog.tables).length;
  const stage = (before: number, size: number) => (done: number, total: number) =>
    options.onProgress?.(
      before * steps + Math.floor((size * steps * done) / total),
      (queries.length > 0 ? 3 : 2) * steps,
    );
  const notes = [...read.notes];
  const onUnread = (note: string): void => void notes.push(note);
  const fromData = await learnFromData(survey, catalog, { tables, onProgress: stage(0, 2), onUnread });
  const fromSql = await learnFromSql(survey, catalog, queries, { fromData, isWanted, onProgress: stage(2, 1) });
  const wanted = [...fromSql, ...fromData].filter(({ claim }) => isWanted(claim.table) && survey.table(claim.table));
  const ranked = rank(wanted, useIn(queries), catalog);
  const queued = await inTurn(workspace.store, "learn", { signal }, () => queue(workspace, ranked, isWanted, options));
  return { ...queued, ...read, notes };
}

async function queue(
  workspace: Workspace,
  ranked: readonly (readonly [Candidate, ...Candidate[]])[],
  isWanted: (table: string) => boolean,
  { limit = USUAL_LIMIT, signal }: LearnOptions,
): Promise<Pick<Learning, "proposals" | "drafted" | "heldBack" | "undrafted">> {
  const { proposals, place } = workspace;
  const isOurs = ({ kind, gap }: Proposal): boolean => kind === "learn" && isWanted(gap.table);
  await dropStale(workspace, (await proposals.open()).filter(isOurs));
  const [drafts, open] = [await LearnedDrafts.open(workspace), await proposals.open()];
  const undrafted: Undrafted[] = [];
  const topics = ranked.flatMap((candidates): Topic | [] => {
    const topic = drafts.topicOf(candidates);
    if ("problem" in topic && topic.problem && topic.barredBy)
      undrafted.push({ ...topic.barredBy.subject, problem: topic.problem, outage: false });
    // Approving one of two proposals on a description would make the other stale.
    return "problem" in topic || open.some(({ gap }) => placeOf(gap) === placeOf(topic.subject)) ? [] : topic;
  });
  const taken = new Set(open.flatMap(({ changes }) => changes.map(factId)));
  const room = limit - open.filter(isOurs).length;

  let [drafted, heldBack] = [0, 0];
  for (const topic of topics) {
    signal?.throwIfAborted();
    const draft = drafted < room ? await drafts.draft(topic) : undefined;
    if (draft && "problem" in draft) {
      if (draft.problem) undrafted.push({ ...topic.subject, problem: draft.problem, outage: false });
    } else if (!draft || draft.changes.some((change) => taken.has(factId(change)))) heldBack += 1;
    else {
      await proposals.add(draft, place.actor);
      for (const change of draft.changes) taken.add(factId(change));
      drafted += 1;
    }
  }
  return { proposals: (await proposals.open()).filter(isOurs), drafted, heldBack, undrafted };
}

/** A person's own words wait until they draft them again. */
async function dropStale(workspace: Workspace, waiting: readonly Proposal[]): Promise<void> {
  const { catalog, proposals, place } = workspace;

  for (const one of waiting.filter(({ author, ask }) => author === null && ask === null)) {
    const now = await catalog.current(one.changes);
    const hasChanged = one.changes.some(({ before }, i) => now[i] !== before);
    const detail = hasChanged ? "its target changed after it was drafted" : await whyNotBorneOut(workspace, one);
    if (detail) await proposals.move(one, "stale", { actor: place.actor, detail });
  }
}
