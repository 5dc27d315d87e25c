import type { Catalog } from "../catalog/catalog.js";
import { additionOf } from "../catalog/facts.js";
import { InputError, OutageError, RefusedError } from "../core/errors.js";
import { findNamed, findTable, type Target, tableName, tablePath } from "../core/names.js";
import { likelyMeant } from "../core/prose.js";
import { gapKey } from "../core/subject.js";
import { mentions } from "../core/words.js";
import { draftOwnWords, type OwnWords } from "../healing/own-words.js";
import type { HealSetup } from "../healing/setup.js";
import { isOpen, type Proposal } from "../proposals/proposal.js";
import { checkSeal, notPending } from "../proposals/refusals.js";
import { replaceProposal } from "../proposals/review.js";
import type { Run } from "../runs/run.js";
import { healSetup } from "./heal-setup.js";
import { type HealOptions, healRun } from "./healing.js";
import type { Workspace } from "./workspace.js";

/** Stands where a gap has its rule. */
const PROPOSED = "proposed";

export interface Proposed {
  readonly proposal: Proposal;
  /** It is saved, and an outage kept it from being tried. */
  readonly outage: boolean;
}

export interface ProposeOptions extends OwnWords {
  /** Makes the text this term's definition. */
  readonly term?: string | undefined;
  readonly run?: string | undefined;
  /** By default, the run's failed questions that the target has to do with. */
  readonly questions?: readonly string[] | undefined;
  readonly budget?: number | undefined;
}

/** Starts a proposal for `table` or `table.column` from a person's own words. */
export async function propose(
  workspace: Workspace,
  where: string | Target,
  options: ProposeOptions,
): Promise<Proposed> {
  checkWords(options);
  const named = options.run !== undefined || (options.questions?.length ?? 0) > 0;
  const run = named || (await workspace.runs.list(1)).length > 0 ? await workspace.runs.load(options.run) : undefined;
  const setup = await healSetup(workspace, run, options.budget);
  const target = typeof where === "string" ? resolveTarget(setup.catalog, where) : where;
  const term = options.term?.trim() || null;
  const gap = { rule: PROPOSED, ...target, term, confirmed: false, fingerprint: "" };
  const questions = run && options.owner === undefined ? chooseQuestions(run, setup, target, options) : [];
  const occasion = { gap, run: run?.id ?? null, questions, evidence: [], trial: null, follows: null };
  const { draft, outage } = await draftOwnWords(occasion, options, setup);
  return { proposal: await workspace.proposals.add(draft, setup.actor), outage };
}

export interface EditOptions extends OwnWords {
  readonly reason?: string | undefined;
  readonly digest?: string | undefined;
  readonly budget?: number | undefined;
}

/** Rewords a draft, or answers the question that a proposal asks. That makes a new proposal, with a trial of its own. */
export async function edit(workspace: Workspace, id: string, options: EditOptions): Promise<Proposed> {
  checkWords(options);
  const old = await workspace.proposals.get(id);
  checkSeal(old, options.digest);
  if (!isOpen(old)) throw notPending(old);
  const takes = editableAs(old);
  if (takes === undefined)
    throw new RefusedError("not_editable", `${old.id} has no words to edit. Approve it or reject it.`);
  if (options[takes] === undefined) throw new InputError("usage", `${old.id} takes --${takes}.`);
  const setup = await setupFor(workspace, old, options.budget);
  const words = { ...options, replace: options.replace ?? replaces(old) };
  const { draft, outage } = await draftOwnWords({ ...old, follows: old.id }, words, setup);
  const reason = options.reason?.trim() || (old.ask ? `Answered: ${old.ask.question}` : "The reviewer reworded it.");
  return { proposal: await replaceProposal(workspace.store, old.id, draft, setup.actor, reason), outage };
}

export function editableAs({ kind, ask, changes: [main] }: Proposal): "text" | "owner" | undefined {
  if (main?.kind === "owner" || (ask && ask.choices.length > 0)) return "owner";
  return kind === "healing" && (!main || ["description", "term", "document"].includes(main.kind)) ? "text" : undefined;
}

/** Whether an edit's text stands for the whole description, as it does for a correction. */
export function replaces({ wording, changes: [main] }: Proposal): boolean {
  return wording ? wording.replace : main?.kind === "description" && additionOf(main) === undefined;
}

/** Drafts a stale, rejected or reverted proposal again, on the catalog as it is now. A pending one gets its missing trial. */
export async function redraft(workspace: Workspace, id: string, options: HealOptions = {}): Promise<Proposed> {
  const old = await workspace.proposals.get(id);
  const refuse = (problem: string): RefusedError =>
    new RefusedError("not_redrafted", `${old.id} was not drafted again. ${problem}`);
  if (!["pending", "stale", "rejected", "reverted"].includes(old.status)) throw refuse(`It is ${old.status}.`);
  if (old.kind === "upkeep") throw refuse('"metamend catalog sync" drafts such proposals.');
  const next = (await workspace.proposals.list()).find((other) => other.follows === old.id && isOpen(other));
  if (next) return { proposal: next, outage: false };
  if (old.status === "pending" && old.trial?.complete) {
    const current = await workspace.catalog.current(old.changes);
    if (old.changes.every(({ before }, i) => current[i] === before)) throw refuse("It is pending, and still holds.");
  }
  if (old.author && (old.status === "stale" || old.status === "pending")) {
    const setup = await setupFor(workspace, old, options.budget);
    const words = old.wording ?? { owner: old.changes[0]?.name ?? "" };
    const { draft, outage } = await draftOwnWords({ ...old, follows: old.id }, words, setup, old.author);
    await workspace.proposals.move({ id: old.id, status: "pending" }, "superseded", {
      actor: setup.actor,
      detail: "by a newer draft",
    });
    return { proposal: await workspace.proposals.add({ ...draft, memory: old.memory }, setup.actor), outage };
  }
  if (old.gap.rule === PROPOSED || old.run === null)
    throw refuse('It was a person\'s own text. Start another with "metamend propose".');
  const {
    proposals: [proposal],
    undrafted: [failure],
    outage,
  } = await healRun(workspace, { ...options, run: old.run, only: gapKey(old.gap) });
  if (proposal) return { proposal, outage: outage !== null };
  throw failure?.outage
    ? new OutageError("not_redrafted", failure.problem)
    : refuse(failure?.problem ?? "Its gap has been closed.");
}

async function setupFor(workspace: Workspace, { run }: Proposal, budget: number | undefined): Promise<HealSetup> {
  return healSetup(workspace, run === null ? undefined : await workspace.runs.load(run), budget);
}

function checkWords({ text, owner }: OwnWords): void {
  if ((text === undefined) === (owner === undefined)) throw new InputError("usage", "Give either --text or --owner.");
}

function resolveTarget({ tables }: Catalog, where: string): Target {
  const whole = findTable(tables, where);
  const path = tablePath(where);
  const table = path.length > 1 ? findTable(tables, tableName(path.slice(0, -1))) : undefined;
  const column = table && findNamed(table.columns, path.at(-1) ?? "");
  if (table && column) return { table: table.name, column: column.name };
  if (whole) return { table: whole.name, column: null };
  const meant = likelyMeant(
    where,
    table ? table.columns.map(({ name }) => `${table.name}.${name}`) : tables.map(({ name }) => name),
  );
  const advice = meant ? `Did you mean ${meant}?` : '"metamend catalog show" lists them.';
  throw new InputError("target_not_found", `The catalog has no table or column "${where}". ${advice}`);
}

function chooseQuestions(
  run: Run,
  { questions }: HealSetup,
  { table, column }: Target,
  options: ProposeOptions,
): string[] {
  for (const id of options.questions ?? []) {
    const result = run.results.find((other) => other.id === id);
    if (!result) throw new InputError("question_not_found", `${run.id} has no question "${id}".`);
    if (result.holdout)
      throw new InputError("held_out", `"${id}" is held out, so nothing may be drafted or tried for it.`);
  }
  if (options.questions?.length) return [...new Set(options.questions)];
  const names = [tablePath(table).at(-1) ?? table, ...(column === null ? [] : [column])];
  const concerns = ({ id, question, sql }: Run["results"][number]): boolean =>
    options.term
      ? mentions(question, options.term)
      : [sql ?? "", ...(questions.get(id)?.sql ?? [])].some((query) => names.every((name) => mentions(query, name)));
  return run.results
    .filter((result) => result.verdict === "fail" && !result.holdout && concerns(result))
    .map(({ id }) => id);
}
