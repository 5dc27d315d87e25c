import { posix } from "node:path";
import { type Change, changeOf, factKey } from "../../catalog/facts.js";
import { recordTitle } from "../../catalog/records.js";
import { unique } from "../../core/collections.js";
import { InputError, RefusedError } from "../../core/errors.js";
import { fingerprint } from "../../core/fingerprint.js";
import { list } from "../../core/prose.js";
import { NO_USAGE } from "../../core/usage.js";
import { behindMemory } from "../../healing/behind-memory.js";
import { askAdvice } from "../../incidents/advice.js";
import { OPTIONS, type Option, type Stack } from "../../incidents/choices.js";
import type { Incident } from "../../incidents/incident.js";
import type { Surroundings } from "../../incidents/inspect.js";
import { makePlan, modelName, type Plan } from "../../incidents/plan.js";
import { type Built, buildRepair, stacksFor } from "../../incidents/repair.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { cite, entryName, Memory, revisionOf } from "../../proposals/memory.js";
import { isOpen, type Proposal, plainDraft } from "../../proposals/proposal.js";
import { mutes, Recall } from "../../proposals/recall.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import { pullRequest, remediationText } from "../../reports/incidents/markdown.js";
import { demandLine, failureLine, rowsLine } from "../../reports/incidents/words.js";
import { modelSpec, workspaceModel } from "../agents/open-agent.js";
import { typedNames } from "../project/open-privacy.js";
import type { Workspace } from "../project/workspace.js";
import { screenLessons } from "../review/screen-lessons.js";

const RULE = "data-check";

export interface RepairOptions {
  readonly stacks?: readonly Stack[] | undefined;
  readonly option?: Option | undefined;
  readonly model?: string | undefined;
  /** A person asks for it, so a pending repair does not stand in its way. */
  readonly again?: boolean;
}

export interface Drafted {
  readonly proposal?: Proposal;
  readonly outage: boolean;
}

/** One repair for these incidents, all on one table. Each that it cannot cover is told why. */
export async function draftRepair(
  workspace: Workspace,
  incidents: readonly Incident[],
  around: Surroundings,
  options: RepairOptions,
): Promise<Drafted> {
  const stored = new StoredIncidents(workspace.store);
  const { plan, refused } = await makePlan(incidents, around, await roundOf(workspace, incidents));
  for (const [id, problem] of refused) await stored.update(id, { problem, step: undefined });
  const drafted = await (plan && proposeFor(workspace, plan, around, options))?.catch(async (error: unknown) => {
    if (!(error instanceof RefusedError)) throw error;
    for (const { id } of plan?.incidents ?? []) await stored.update(id, { problem: error.problem, step: error.step });
  });
  return drafted ?? { outage: false };
}

/** An approved repair's files and views may be in place, so the next must not make them again. */
async function roundOf({ proposals }: Workspace, incidents: readonly Incident[]): Promise<number> {
  // Those that were reverted are counted too, so that no number is given twice.
  const earlier = (await proposals.list()).filter(
    ({ repair, gap, status }) =>
      repair && gap.table === incidents[0]?.table && ["applied", "reverted"].includes(status),
  );
  return earlier.findLastIndex(({ status }) => status === "applied") + 2;
}

async function proposeFor(
  workspace: Workspace,
  plan: Plan,
  around: Surroundings,
  options: RepairOptions,
): Promise<Drafted> {
  const { store, settings, place, proposals } = workspace;
  const { table, incidents, checks } = plan;
  const ids = incidents.map(({ id }) => id);
  const covers = ({ repair }: Proposal): boolean => repair?.incidents.some((id) => ids.includes(id)) === true;
  const repairs = (await proposals.list()).filter(covers);
  const pending = repairs.find(isOpen);
  // What a person chose for these incidents outlasts the repair that had it, until someone decides on it.
  const last = pending ?? repairs.at(-1);
  const undecided = last && ["pending", "superseded", "stale"].includes(last.status) ? last : undefined;
  const chosenBefore = undecided?.recalled === undefined ? undecided?.repair?.option : undefined;
  const chosen = options.option ?? plan.options.find((option) => option === chosenBefore);
  const stacks = stacksFor(
    plan,
    options.stacks ?? (undecided?.repair?.stacks as Stack[] | undefined) ?? settings.incidents.stacks,
  );
  // The counts are left out, so that a nightly scan does not replace what a reviewer is reading.
  const found = fingerprint([
    ids,
    stacks,
    table.columns.map(({ name }) => name),
    checks.map(({ definition, dbt }) => [definition, dbt?.model]),
  ]);
  const isSame = ({ gap }: Proposal): boolean => found.startsWith(gap.fingerprint);
  const holds = pending && isSame(pending) && (options.option ?? pending.repair?.option) === pending.repair?.option;
  const memory = await new Memory(store).list();
  const isDue = pending && (pending.repair?.modelProblem || behindMemory(pending, memory).length > 0);
  if (holds && !(options.again && isDue))
    return {
      proposal: options.option ? await proposals.refresh(pending, { recalled: undefined }) : pending,
      outage: false,
    };

  const [column = null, another] = unique(checks.map((check) => check.column));
  const subject = { rule: RULE, table: table.name, column: another === undefined ? column : null, term: null };
  const recall = new Recall(memory, subject);
  // A repair's subject changes as incidents join and leave it. What was said of one for these incidents still holds.
  const own = memory.filter(
    (entry) =>
      recall.own.includes(entry) || (entry.status !== "retired" && repairs.some(({ id }) => id === entry.proposal)),
  );
  const earlier = await Promise.all(own.map(async (entry) => ({ entry, old: await proposals.get(entry.proposal) })));
  const offered = list(plan.options, "or");
  if (options.option && !plan.options.includes(options.option))
    throw new InputError("usage", `"${options.option}" does not suit this failure. Choose ${offered}.`);
  const turnedDown = (option: Option, here: boolean): boolean =>
    earlier.some(({ old }) => old.repair?.option === option && (!here || covers(old)));
  const [first, ...rest] = chosen
    ? [chosen]
    : plan.options
        .filter((option) => !turnedDown(option, true))
        .sort((a, b) => Number(turnedDown(a, false) || a === "hold") - Number(turnedDown(b, false) || b === "hold"));
  // A failure in another column is news to whoever muted the rest.
  const isMuting = ({ entry, old }: (typeof earlier)[number]): boolean =>
    mutes(entry) && (recall.own.includes(entry) ? covers(old) : ids.every((id) => old.repair?.incidents.includes(id)));
  const muted = !options.again && !chosen && earlier.find(isMuting);
  if (muted) throw new RefusedError("repair_refused", `It is muted, for ${entryName(muted.entry)}.`);
  const noneLeft = "Reviewers have turned down each option. Name one to draft it again, or dismiss the incident.";
  if (!first) throw new RefusedError("repair_refused", noneLeft);

  const model = rest.length > 0 ? await workspaceModel(workspace, modelSpec(workspace, options.model)) : null;
  const said = unique([...recall.standing, ...own.slice(0, 5)]);
  const people = typedNames(workspace, around.catalog, around.privacy);
  const lessons = model ? await screenLessons(workspace, around.catalog, people, said) : [];
  const reasons = lessons.map(({ reason }) => around.privacy.maskText(reason));
  const advice = model && (await askAdvice(model, plan, [first, ...rest], reasons));
  const built = await buildRepair(plan, advice?.option ?? first, stacks, around);
  const { option, names, rows } = built;
  const files = [
    ...built.files,
    ...(built.patch ? [{ path: "repair.patch", content: built.patch }] : []),
    { path: "pull-request.md", content: pullRequest(plan, built) },
  ];
  const folder = posix.join(
    settings.incidents.out.replaceAll("\\", "/"),
    `${modelName(table.name).slice(0, 60)}-${fingerprint(files).slice(0, 6)}`,
  );
  const changes = [
    ...(await record(plan, built, around)),
    ...files.map(({ path, content }) => changeOf(factKey("file", { name: `${folder}/${path}` }), null, content)),
  ];
  const outage = advice?.failed === true;
  const modelProblem = advice?.problem ?? null;
  const explanation = advice?.explanation && `${model?.label} says: ${advice.explanation}`;
  const draft = plainDraft(
    {
      kind: "incident",
      changes,
      repair: { incidents: ids, option, options: plan.options, stacks, folder, names, rows, modelProblem },
      reasoning: [`${OPTIONS[option]}.`, rowsLine(built), explanation].filter(Boolean).join(" "),
      evidence: [
        ...incidents.map((incident) => [demandLine(incident), failureLine(incident)].filter(Boolean).join(": ")),
        ...built.notes,
      ],
      model: (!outage && model?.label) || null,
      memory: cite(model ? lessons : said),
      recalled: chosen ? undefined : revisionOf(memory),
      usage: advice?.usage ?? NO_USAGE,
      follows: last?.id ?? null,
    },
    subject,
    found,
  );
  return store.transaction(async (inside) => {
    const log = new StoredProposals(inside);
    // The one that waited stands, where this came out the same.
    const proposal = await log.refresh(await log.addInstead(draft, place.actor, covers), {
      memory: draft.memory,
      recalled: draft.recalled,
    });
    const drafted = { proposal: proposal.id, problem: null, step: undefined };
    for (const id of ids) await new StoredIncidents(inside).update(id, drafted);
    return { proposal, outage };
  });
}

/** The document that keeps the remediation in the catalog, related to all that the failure reaches. */
async function record(plan: Plan, built: Built, { graph }: Surroundings): Promise<Change[]> {
  const dataset = plan.incidents[0]?.inspection?.dataset;
  if (!dataset) throw new RefusedError("repair_ungrounded", `The catalog has no dataset for ${plan.table.name}.`);
  const text = remediationText(plan, built, dataset.urn, new Date().toISOString());
  const assets = unique(plan.incidents.flatMap(({ inspection }) => inspection?.downstream ?? []).map(({ urn }) => urn));
  const title = recordTitle(`repair of ${plan.table.name}`, text);
  return [graph.recording({ title, text }, [dataset], { assets, records: await graph.records(dataset) })];
}
