import { ownersOf, saveOwners } from "../../../accounts/member-owners.js";
import { draftableGaps } from "../../../app/review/draftable.js";
import { asTheyStand } from "../../../app/review/offers.js";
import { fits, type Listed, listed, ownersNamedLike, together } from "../../../app/review/queue.js";
import { nowPersonal } from "../../../app/review/since-drafted/now-personal.js";
import { onOtherDataAmong } from "../../../app/review/since-drafted/still-true.js";
import { revertCautions } from "../../../app/review/view-proposal.js";
import type { Catalog } from "../../../catalog/catalog.js";
import { unique } from "../../../core/collections.js";
import { FieldError, MetamendError } from "../../../core/errors.js";
import { pageOf } from "../../../core/page.js";
import { behindMemory } from "../../../healing/behind-memory.js";
import { ownersIn } from "../../../healing/patcher/owner-questions.js";
import { Memory } from "../../../proposals/memory.js";
import { isTrialOutdated, type Proposal } from "../../../proposals/proposal.js";
import type { Form } from "../../../server/connections/connections.js";
import { approveEach } from "../../../server/decisions.js";
import { withQuery } from "../../paths.js";
import { get, type MemberVisit, post, postForm, type Route, type View } from "../../route.js";
import { jobBehind } from "../jobs.js";

const DECIDED = ["approved", "applied", "rejected", "stale", "reverting", "reverted"] as const;

/** The part of a page's query that narrows the queue. It goes along from one proposal to the next. */
export function narrowing({ owner, table, kind, mine }: Form): Form {
  return { owner, table, kind, mine };
}

/** The queue is of use while the catalog is down, so it then does without the tables' owners. */
async function tablesOf({
  site,
  workspace,
}: MemberVisit): Promise<Pick<Catalog, "tables"> & { unread?: MetamendError }> {
  try {
    return await site.catalogOf(workspace);
  } catch (error) {
    if (!(error instanceof MetamendError)) throw error;
    return { tables: [], unread: error };
  }
}

/** Those that the visitor has said they are, or else those that go by their name. */
async function myOwners({ workspace, visitor }: MemberVisit, known: readonly string[]): Promise<readonly string[]> {
  return (await ownersOf(workspace.store, visitor.account.id)) ?? ownersNamedLike(workspace.place.actor, known);
}

async function narrowed(visit: MemberVisit, items: readonly Listed[]): Promise<Listed[]> {
  const { owner, table, kind, mine } = visit.query;
  const own = mine ? await myOwners(visit, unique(items.flatMap(({ owners }) => owners))) : undefined;
  return items.filter(
    (item) => fits(item, { table, kind, owners: owner ? [owner] : undefined }) && fits(item, { owners: own }),
  );
}

/** The open proposals that the page's query asks for, in the order of the queue's page. */
export async function queueOf(visit: MemberVisit): Promise<Proposal[]> {
  const catalog = visit.query.owner || visit.query.mine ? await tablesOf(visit) : { tables: [] };
  const items = (await visit.workspace.proposals.open()).map((proposal) => listed(proposal, catalog));
  return together(await narrowed(visit, items)).flatMap((group) => group.map(({ proposal }) => proposal));
}

async function queuePage(visit: MemberVisit): Promise<View> {
  const { workspace, query, page } = visit;
  const { proposals, runs } = workspace;
  const decided = query.show === "decided";
  const catalog = await tablesOf(visit);
  const lastDecided = (a: Proposal, b: Proposal): number =>
    (b.decidedAt ?? b.createdAt).localeCompare(a.decidedAt ?? a.createdAt);
  const every = decided ? (await proposals.list(DECIDED)).sort(lastDecided) : await proposals.open();
  const all = every.map((proposal) => listed(proposal, catalog));
  const fitting = await narrowed(visit, all);
  const groups = await pageOf(decided ? fitting.map((item) => [item]) : together(fitting), page);
  const known = unique([...ownersIn(catalog), ...all.flatMap(({ owners }) => owners)]);
  const mine = await myOwners(visit, known);
  const job = await jobBehind(visit, "heal", "write");
  const [lastRun] = all.length === 0 && !decided ? await runs.records(0, 1) : [];
  const memory = await new Memory(workspace.store).list();
  const shown = groups.items.flat().map(({ proposal }) => proposal);
  const ever = shown.some(({ trial }) => trial?.restsOn) ? await proposals.list() : [];
  const personal = await nowPersonal(workspace, () => visit.site.catalogOf(workspace));
  const data = {
    ...{ decided, groups, job, known, mine },
    total: all.length,
    fitting: fitting.length,
    mineCount: all.filter((item) => fits(item, { owners: mine })).length,
    narrowing: narrowing(query),
    choices: {
      owner: unique(all.flatMap(({ owners }) => owners)).sort(),
      table: unique(all.flatMap(({ tables }) => tables)).sort(),
      kind: unique(all.flatMap(({ kinds }) => kinds)).sort(),
    },
    outdated: (await asTheyStand(workspace, shown, () => visit.site.catalogOf(workspace))).flatMap(({ id, status }) =>
      status === "stale" ? id : [],
    ),
    withheld: shown.flatMap((proposal) => (personal.whyNotWrite(proposal) ? proposal.id : [])),
    cautions: revertCautions(await proposals.list(["applied"]), personal),
    trialOutdated: shown.flatMap((proposal) => (isTrialOutdated(proposal, ever) ? proposal.id : [])),
    onOtherData: await onOtherDataAmong(workspace, shown),
    behind: shown.flatMap((proposal) => (behindMemory(proposal, memory).length > 0 ? proposal.id : [])),
    unread: catalog.unread,
    unwritten: await proposals.interrupted(),
    justApproved:
      job?.task.kind === "write" ? await Promise.all(job.task.proposals.map((id) => proposals.get(id))) : [],
    draftable: lastRun && (await draftableGaps(workspace, lastRun.id)).length > 0 ? lastRun.id : undefined,
  };
  return { view: "queue", title: "Review", data, values: narrowing(query) };
}

/** The values of a form's ticked boxes, by what follows `start` in their names. */
function ticked(form: Form, start: string): [string, string][] {
  return Object.entries(form).flatMap(([name, value]): [string, string][] =>
    name.startsWith(start) && value ? [[name.slice(start.length), value]] : [],
  );
}

export const queueRoutes: readonly Route[] = [
  get("/review", "reviewer", queuePage),
  postForm("/review/approve", "reviewer", queuePage, async ({ workspace, form, query }) => {
    const shown = ticked(form, "digest-").map(([id, digest]) => ({ id, digest }));
    if (shown.length === 0) throw new FieldError("chosen", "Tick the proposals that you have read and want written.");
    return { redirect: withQuery(`/jobs/${await approveEach(workspace, shown)}`, narrowing(query)) };
  }),
  post("/review/mine", "reviewer", async ({ workspace, visitor, form }) => {
    const owners = ticked(form, "owner-").map(([, name]) => name);
    await saveOwners(workspace.store, visitor.account.id, owners);
    return { redirect: "/review?mine=1" };
  }),
];
