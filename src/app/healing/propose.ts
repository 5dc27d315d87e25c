import { isDeepStrictEqual } from "node:util";
import type { Catalog } from "../../catalog/catalog.js";
import { InputError } from "../../core/errors.js";
import { findNamed, findTable, type Target, tableName, tablePath } from "../../core/names.js";
import { likelyMeant } from "../../core/prose.js";
import { gapKey, type Subject } from "../../core/subject.js";
import { mentions } from "../../core/words.js";
import { draftOwnWords, type OwnWords } from "../../healing/own-words.js";
import { type Proposal, seal } from "../../proposals/proposal.js";
import type { Run } from "../../runs/run.js";
import type { Question } from "../../suites/question.js";
import { isOpenToHealing } from "../../suites/question.js";
import type { Workspace } from "../project/workspace.js";
import { healSetup } from "./heal-setup.js";

/** Stands where a gap has its rule. */
export const PROPOSED = "proposed";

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
  const target = typeof where === "string" ? resolveTarget(await workspace.catalog.read(), where) : where;
  const term = options.term?.trim() || null;
  const gap = { rule: PROPOSED, ...target, term, confirmed: false, fingerprint: "" };
  const twin = await waitingTwin(workspace, gap, options);
  if (twin) return { proposal: twin, outage: false };
  const { run, questions } = await chooseRun(workspace, target, options);
  const setup = await healSetup(workspace, run, options.budget);
  const occasion = {
    gap,
    run: run?.id ?? null,
    questions,
    evidence: [],
    trial: null,
    follows: null,
    claims: [],
    companions: [],
  };
  const { draft, outage } = await draftOwnWords(occasion, options, setup);
  const proposal = await workspace.proposals.addInstead(
    draft,
    setup.actor,
    ({ digest }) => digest === seal(draft.changes),
  );
  return { proposal, outage };
}

/** The same words for the same place, tried already and still as they would be written. Another trial would only cost calls. */
async function waitingTwin(
  { proposals, catalog }: Workspace,
  gap: Subject,
  { text, replace = false, run, questions }: ProposeOptions,
): Promise<Proposal | undefined> {
  const wording = { text: text?.trim(), replace };
  const twin = (await proposals.open()).find(
    (other) => gapKey(other.gap) === gapKey(gap) && isDeepStrictEqual(other.wording, wording),
  );
  if (!twin || run !== undefined || questions?.length) return undefined;
  const now = await catalog.current(twin.changes);
  return twin.changes.every(({ before }, i) => now[i] === before) ? twin : undefined;
}

export function checkWords({ text, owner }: OwnWords): void {
  if ((text === undefined) === (owner === undefined)) throw new InputError("usage", "Give either --text or --owner.");
}

export function resolveTarget({ tables }: Catalog, where: string): Target {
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
  const problem = `The catalog has no table or column "${where}".`;
  if (meant) throw new InputError("target_not_found", `${problem} Did you mean ${meant}?`);
  throw new InputError("target_not_found", problem, { command: "catalog show", sentence: "{} lists them." });
}

/** The run that was named, or else the last one. A single question that has nothing to do with it gives way to the last suite. */
async function chooseRun(
  { runs }: Workspace,
  target: Target,
  options: ProposeOptions,
): Promise<{ run: Run | undefined; questions: string[] }> {
  const inRun = async (id: string | undefined): Promise<{ run: Run; questions: string[] }> => {
    const run = await runs.load(id);
    const asked = new Map((await runs.questions(run.id)).map((question) => [question.id, question]));
    return { run, questions: options.owner === undefined ? chooseQuestions(run, asked, target, options) : [] };
  };
  if (options.run !== undefined || options.questions?.length) return inRun(options.run);
  if ((await runs.records(0, 1)).length === 0) return { run: undefined, questions: [] };
  const last = await inRun(undefined);
  const [suiteRun] =
    last.run.suite === null && last.questions.length === 0 ? await runs.records(0, 1, { suitesOnly: true }) : [];
  return suiteRun ? inRun(suiteRun.id) : last;
}

function chooseQuestions(
  run: Run,
  questions: ReadonlyMap<string, Question>,
  { table, column }: Target,
  options: ProposeOptions,
): string[] {
  for (const id of options.questions ?? []) {
    const result = run.results.find((other) => other.id === id);
    if (!result) throw new InputError("question_not_found", `${run.id} has no question "${id}".`);
    if (result.unconfirmed)
      throw new InputError("unconfirmed", `A person has yet to confirm "${result.id}", so no trial can rest on it.`);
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
    .filter((result) => result.verdict === "fail" && isOpenToHealing(result) && concerns(result))
    .map(({ id }) => id);
}
