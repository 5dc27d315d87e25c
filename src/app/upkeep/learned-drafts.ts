import type { Catalog } from "../../catalog/catalog.js";
import { withDeclared } from "../../catalog/declared.js";
import { factReader } from "../../catalog/facts.js";
import { type Claim, kindOf, targetOf } from "../../claims/claim.js";
import { type Metric, metricsIn, rivalsMetric } from "../../claims/metric.js";
import { statementOf } from "../../claims/passages.js";
import { groupBy, unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { gapKey, type Subject, subjectOf } from "../../core/subject.js";
import { showValue } from "../../core/values.js";
import type { NoDraft, Patch } from "../../healing/patcher/assignment.js";
import { stack, textKey } from "../../healing/patcher/changes.js";
import { fingerprintOf } from "../../healing/patcher/merge-findings.js";
import { OWNER_QUESTION } from "../../healing/patcher/owner-questions.js";
import { claimsIn, Patcher, respell } from "../../healing/patcher/patcher.js";
import type { HealSetup } from "../../healing/try-patch.js";
import { draftText, entryName, Memory, type MemoryEntry, revisionOf, wordingOf } from "../../proposals/memory.js";
import { type Draft, type Proposal, plainDraft } from "../../proposals/proposal.js";
import { Recall } from "../../proposals/recall.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Candidate } from "../../upkeep/learn/candidate.js";
import { healSetup } from "../healing/heal-setup.js";
import type { Workspace } from "../project/workspace.js";

/** Stands where a gap has its rule. */
export const LEARNED = "learned";

/** What is still to be done about one description: claims to write there, or else one to ask its owner about. */
export interface Topic {
  readonly subject: Subject;
  readonly candidates: readonly [Candidate, ...Candidate[]];
  /** The entry of the memory that has a reviewer's own words for them. */
  readonly worded?: MemoryEntry | undefined;
}

/** Words candidates as the patcher words gaps, against the catalog, the memory and the proposals as they were at its start. */
export class LearnedDrafts {
  readonly #setup: HealSetup;
  readonly #patcher: Patcher;
  readonly #stated: Catalog;
  readonly #metrics: readonly Metric[];
  readonly #memory: readonly MemoryEntry[];
  readonly #earlier: ReadonlyMap<string, readonly Proposal[]>;
  readonly #read: ReturnType<typeof factReader>;

  private constructor(setup: HealSetup, patcher: Patcher, memory: MemoryEntry[], proposals: readonly Proposal[]) {
    this.#setup = setup;
    this.#patcher = patcher;
    this.#stated = withDeclared(setup.catalog);
    this.#metrics = metricsIn(setup.catalog);
    this.#memory = memory;
    this.#earlier = groupBy(proposals, ({ gap }) => placeOf(gap));
    this.#read = factReader(setup.catalog);
  }

  static async open(workspace: Workspace): Promise<LearnedDrafts> {
    const setup = await healSetup(workspace, undefined);
    const { catalog, guards } = setup;
    const patcher = new Patcher({ catalog, guards, model: null, dialect: workspace.dialect });
    const [memory, proposals] = [await new Memory(workspace.store).list(), await workspace.proposals.list()];
    return new LearnedDrafts(setup, patcher, memory, proposals);
  }

  /** Of the candidates for one description, those that the catalog lacks and that nobody has turned down. */
  topicOf(candidates: readonly [Candidate, ...Candidate[]]): Topic | NoDraft {
    const { catalog } = this.#setup;
    const target = respell(targetOf(candidates[0].claim), catalog);
    const current = this.#read(textKey(target, catalog)) ?? "";
    const earlier = this.#earlier.get(placeOf(target)) ?? [];
    const entryOn = (claim: Claim, isQuestion: boolean): MemoryEntry | undefined =>
      this.#memory.find(({ status, proposal }) => {
        const old = earlier.find(({ id }) => id === proposal);
        return status !== "retired" && old !== undefined && Boolean(old.ask) === isQuestion && has(old, claim);
      });
    // Where a person has since taken our sentence out, their correction stands.
    const wasWritten = (claim: Claim): boolean => earlier.some((old) => old.status === "applied" && has(old, claim));
    const lacking = candidates.filter(
      ({ claim }) =>
        !wasWritten(claim) && !rivalsMetric(claim, this.#metrics) && statementOf(claim, this.#stated) === undefined,
    );
    const sayable = lacking.filter(({ claim }) => kindOf(claim).say(claim, current) !== undefined);
    const entries = sayable.map(
      ({ claim, isDoubtful }) => entryOn(claim, false) ?? (isDoubtful ? entryOn(claim, true) : undefined),
    );
    const worded = entries.find((entry) => entry && isUnwritten(entry, current, earlier));
    const open = sayable.filter((_, i) => entries[i] === worded);
    const shown = open.filter(({ isDoubtful }) => !isDoubtful || worded);
    const [first, ...rest] = shown.length > 0 ? shown : open.slice(0, 1);
    if (first) return { subject: subjectOf({ ...target, rule: LEARNED }), candidates: [first, ...rest], worded };
    const asked = candidates.find(
      (own) =>
        (wasWritten(own.claim) || (lacking.includes(own) && !sayable.includes(own))) &&
        kindOf(own.claim).ask?.(own.claim, current) &&
        !entryOn(own.claim, true),
    );
    if (asked) return { subject: subjectOf({ ...target, rule: OWNER_QUESTION }), candidates: [asked] };
    const barredBy = [...entries, ...lacking.map(({ claim }) => entryOn(claim, true))].find(Boolean);
    return barredBy
      ? { problem: `It is muted until its evidence changes, for ${entryName(barredBy)}.`, barredBy }
      : { problem: undefined };
  }

  async draft({ subject, candidates, worded }: Topic): Promise<Draft | NoDraft> {
    // A rejection of other claims on this description says nothing about these.
    const entries = this.#memory.filter((entry) => entry === worded || gapKey(entry.subject) !== gapKey(subject));
    const recall = new Recall(entries, subject);
    const made: { patch: Patch; candidate: Candidate }[] = [];
    let refusal: NoDraft = { problem: undefined };
    for (const candidate of candidates) {
      const { claim: finding, evidence } = candidate;
      const gap = { ...subject, confirmed: true, supported: true, evidence, finding };
      const task = { gap, finding, evidence, questions: [], recall, tried: [] };
      const patch = await this.#patcher.draft(task, this.#setup.budget);
      if ("problem" in patch) refusal = patch;
      else if (candidate.isDoubtful && !patch.ask && !patch.author)
        made.push({ patch: this.#patcher.doubt(task, patch), candidate });
      else made.push({ patch, candidate });
    }
    const texts = made.filter(({ patch }) => !patch.ask);
    const parts = texts.length > 0 ? texts : made.slice(0, 1);
    const [main] = parts;
    if (!main) return refusal;
    const claims = parts.map(({ candidate }) => candidate.claim);
    const patches = (main.patch.author ? [main] : parts).map(({ patch }) => patch);
    const text = patches.flatMap(({ wording }) => wording?.text ?? []).join(" ");
    const own = {
      ...main.patch,
      kind: "learn",
      changes: await this.#setup.reader.place(stack(patches.flatMap(({ changes }) => changes))),
      claims: main.patch.author ? claimsIn(text, claims) : claims,
      wording: main.patch.wording && { text, replace: false },
      evidence: unique(parts.flatMap(({ patch, candidate }) => [...candidate.evidence, ...(patch.evidence ?? [])])),
      reasoning: main.patch.ask || main.patch.author ? main.patch.reasoning : REASONING,
      confidence: Math.min(...parts.map(({ patch, candidate }) => confidenceOf(patch, candidate))),
      follows: this.#earlier.get(placeOf(subject))?.findLast(({ gap }) => gapKey(gap) === gapKey(subject))?.id ?? null,
      recalled: revisionOf(this.#memory),
    } as const;
    return plainDraft(own, subject, fingerprint(claims.map(fingerprintOf)));
  }
}

const REASONING =
  "The catalog does not say this, and the evidence shows it. Queries and data can both be wrong, so check that it is meant to be so.";

/** A draft may wait for weeks, and no rerun will test it. A person's own words are theirs to answer for. */
export async function whyNotBorneOut(workspace: Workspace, { claims, author }: Proposal): Promise<string | undefined> {
  const { quote } = DIALECTS[workspace.dialect];
  const limits = { seconds: workspace.settings.limits.probeSeconds, rows: 1 };
  for (const sql of author === null ? claims.flatMap((claim) => kindOf(claim).check?.(claim, quote) ?? []) : []) {
    const result = await (await workspace.warehouse()).query(sql, limits);
    if (result.ok && showValue(result.rows[0]?.[0] ?? null) === "0") return "The data no longer bears it out.";
  }
  return undefined;
}

/** The same for every proposal about one description. */
export function placeOf(target: Parameters<typeof respell>[0]): string {
  return gapKey({ ...target, rule: "" }).toLowerCase();
}

/** Whether a proposal said or asked this already, though perhaps from other queries or with other examples. */
function has({ claims, changes }: Proposal, claim: Claim): boolean {
  const same = claims.filter(({ kind }) => kind === claim.kind);
  return (
    same.some((own) => fingerprintOf(own) === fingerprintOf(claim)) ||
    (same.length > 0 && changes.length > 0 && kindOf(claim).isStated(claim, draftText(changes)))
  );
}

/** A reviewer's words that have been neither written nor turned down in their turn. */
function isUnwritten(entry: MemoryEntry, current: string, earlier: readonly Proposal[]): boolean {
  const text = wordingOf(entry);
  const decided = earlier.filter(({ status }) => ["applied", "rejected", "reverted"].includes(status));
  return text !== undefined && !current.includes(text) && !decided.some(({ wording }) => wording?.text === text);
}

/** Two queries that agree say less than twenty. */
function confidenceOf({ confidence, author }: Patch, { support }: Candidate): number {
  if (!support || author) return confidence;
  const share = (support.follow + 1) / (support.follow + support.against + 2);
  return Math.min(confidence, Math.round(share * 100) / 100);
}
