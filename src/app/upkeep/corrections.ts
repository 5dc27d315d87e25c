import type { Catalog } from "../../catalog/catalog.js";
import { groupBy } from "../../core/collections.js";
import { RefusedError } from "../../core/errors.js";
import { gapName } from "../../core/subject.js";
import { cite, Memory, type MemoryEntry, revisionOf, wordingOf } from "../../proposals/memory.js";
import { type Draft, isOpen, isOwnText, type Proposal, seal } from "../../proposals/proposal.js";
import { mutes } from "../../proposals/recall.js";
import type { Finding } from "../../upkeep/check/check-table.js";
import { correctionOf, questionAbout } from "../../upkeep/check/drafts.js";
import type { Place } from "../../upkeep/check/passages.js";
import type { Workspace } from "../project/workspace.js";

/** What became of a finding. */
export interface Queued {
  readonly finding: Finding;
  readonly proposal: string;
  /** That proposal was turned down, with a reason that wants no other. */
  readonly isSetAside: boolean;
}

export interface Scope {
  /** Undefined if all were checked. */
  readonly tables: readonly string[] | undefined;
  /** Where something could not be checked, a waiting proposal may still be right. */
  readonly unchecked: readonly Place[];
  /** When each statement was last true, by its key. */
  readonly trueAt: ReadonlyMap<string, string | null>;
}

/** Brings the review queue in step with a check: one correction for each text, a question for each doubt, and nothing else. */
export async function queueCorrections(
  workspace: Workspace,
  catalog: Catalog,
  findings: readonly Finding[],
  scope: Scope,
): Promise<Queued[]> {
  const { proposals, place } = workspace;
  const earlier = (await proposals.list()).filter(({ kind }) => kind === "check");
  const desk = new Corrections(workspace, catalog, earlier, await new Memory(workspace.store).list(), scope);
  const queued: Queued[] = [];
  for (const ofText of groupBy(findings, (finding) => gapName(finding.place)).values())
    queued.push(...(await desk.queue(ofText)));

  const [standing, unknown] = [new Set(queued.map(({ proposal }) => proposal)), new Set(scope.unchecked.map(gapName))];
  const reason = "A later check no longer found this.";
  for (const old of earlier.filter((one) => isOpen(one) && !isOwnText(one) && !standing.has(one.id)))
    if ((scope.tables?.includes(old.gap.table) ?? true) && !unknown.has(gapName(old.gap)))
      await proposals.move(old, "superseded", { actor: place.actor, decision: { reason } });
  const fates = new Map(queued.map((fate) => [fate.finding, fate]));
  return findings.flatMap((finding) => fates.get(finding) ?? []);
}

class Corrections {
  readonly #workspace: Workspace;
  readonly #owners: ReadonlyMap<string, readonly string[]>;
  readonly #earlier: ReadonlyMap<string, readonly Proposal[]>;
  readonly #lessons: ReadonlyMap<string, MemoryEntry>;
  readonly #recalled: number;
  readonly #trueAt: Scope["trueAt"];

  constructor(
    workspace: Workspace,
    catalog: Catalog,
    earlier: readonly Proposal[],
    memory: readonly MemoryEntry[],
    scope: Scope,
  ) {
    this.#workspace = workspace;
    this.#owners = new Map(catalog.tables.map(({ name, owners }) => [name, owners]));
    this.#earlier = groupBy(earlier, ({ gap }) => gapName(gap));
    this.#lessons = new Map(
      memory.flatMap((entry) => (entry.status === "retired" || entry.kind === "edit" ? [] : [[entry.proposal, entry]])),
    );
    this.#recalled = revisionOf(memory);
    this.#trueAt = scope.trueAt;
  }

  /** The findings of one text. */
  async queue(findings: readonly [Finding, ...Finding[]]): Promise<Queued[]> {
    const queued: Queued[] = [];
    const settle = (these: readonly Finding[], proposal: string, isSetAside = false): void =>
      void queued.push(...these.map((finding) => ({ finding, proposal, isSetAside })));
    const left = (): Finding[] => findings.filter((finding) => !queued.some((fate) => fate.finding === finding));
    for (const finding of findings) {
      const decided = this.#earlier.get(gapName(finding.place))?.findLast((old) => this.#isInHand(old, finding));
      if (decided) settle([finding], decided.id);
    }

    const [first, ...more] = left().filter(({ inDoubt }) => !inDoubt);
    const sure = first && ([first, ...more] as const);
    const lesson = sure && this.#lessonOn(correctionOf(sure), sure);
    if (sure && lesson && mutes(lesson)) settle(sure, lesson.proposal, true);
    else if (sure) {
      const correction = await this.#correct(sure, lesson);
      if (correction) settle(sure, correction.id);
    }
    for (const finding of left()) {
      const draft = questionAbout(finding, this.#owners.get(finding.place.table) ?? []);
      const own = this.#lessonOn(draft, [finding]);
      if (own && mutes(own)) settle([finding], own.proposal, true);
      else
        settle(
          [finding],
          (await this.#add({ ...draft, memory: cite(sure?.includes(finding) && lesson ? [lesson] : []) })).id,
        );
    }
    return queued;
  }

  /** A correction that was turned down is not made again, unless in the reviewer's own words, once. */
  async #correct(
    findings: readonly [Finding, ...Finding[]],
    lesson: MemoryEntry | undefined,
  ): Promise<Proposal | undefined> {
    const text = lesson && wordingOf(lesson);
    const wasTried = this.#earlier
      .get(gapName(findings[0].place))
      ?.some((old) => old.wording?.text === text && this.#lessons.has(old.id));
    if (lesson && (!text || wasTried)) return undefined;
    const draft = correctionOf(findings, lesson && text ? { text, author: lesson.wordingBy } : undefined);
    try {
      const changes = await this.#workspace.catalog.place(draft.changes);
      return await this.#add({ ...draft, changes, memory: cite(lesson ? [lesson] : []) });
    } catch (error) {
      if (error instanceof RefusedError) return undefined;
      throw error;
    }
  }

  /** One that waits and says the same stands instead. */
  async #add(draft: Draft): Promise<Proposal> {
    const { proposals, place } = this.#workspace;
    const earlier = (this.#earlier.get(gapName(draft.gap)) ?? []).filter(({ gap }) => gap.rule === draft.gap.rule);
    const same = earlier.filter(
      (old) =>
        old.gap.fingerprint === draft.gap.fingerprint || (!draft.ask && !old.ask) || wordsOf(old) === wordsOf(draft),
    );
    const waiting = same.filter((old) => isOpen(old) && !isOwnText(old));
    const twin = waiting.find(
      ({ gap, digest }) => gap.fingerprint === draft.gap.fingerprint && digest === seal(draft.changes),
    );
    const recalled = this.#recalled;
    if (twin) return twin.recalled === recalled ? twin : proposals.refresh(twin, { recalled });
    return proposals.replace(waiting, { ...draft, recalled, follows: same.at(-1)?.id ?? null }, place.actor);
  }

  /** What a reviewer said of this very finding. It lapses once the statement has been true again. */
  #lessonOn({ gap }: Draft, findings: readonly Finding[]): MemoryEntry | undefined {
    const same = (this.#earlier.get(gapName(gap)) ?? []).filter((old) => old.gap.fingerprint === gap.fingerprint);
    const lesson = same.flatMap(({ id }) => this.#lessons.get(id) ?? []).at(-1);
    const wasTrue = findings
      .flatMap(({ statements }) => statements)
      .some((key) => (this.#trueAt.get(key) ?? "") > (lesson?.at ?? ""));
    return wasTrue ? undefined : lesson;
  }

  /** A person's own words for it wait, or a correction of it is being written. */
  #isInHand(old: Proposal, finding: Finding): boolean {
    if (old.status !== "approved" && !(old.status === "pending" && isOwnText(old))) return false;
    const covers = finding.at && (old.wording?.replace || old.wording?.inPlaceOf?.includes(finding.statement));
    return Boolean(covers) || old.gap.fingerprint === questionAbout(finding, []).gap.fingerprint;
  }
}

function wordsOf({ wording, ask }: Draft): string | undefined {
  return ask ? (ask.inPlaceOf ?? ask.question) : wording?.inPlaceOf;
}
