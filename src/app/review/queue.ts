import type { Catalog } from "../../catalog/catalog.js";
import { groupBy, unique } from "../../core/collections.js";
import { findNamed, sameName } from "../../core/names.js";
import { gapKey } from "../../core/subject.js";
import { OWNER_QUESTION } from "../../healing/patcher/owner-questions.js";
import { isFromData, type Proposal } from "../../proposals/proposal.js";
import { unblocks } from "../../proposals/review-order.js";

/** The kinds under which questions for owners, whatever their rule, and answers to what a draft left open are found. */
const QUESTION = "question";
const ANSWER = "answer";

/** A proposal, with what the queue is filtered and ordered by. */
export interface Listed {
  readonly proposal: Proposal;
  readonly tables: readonly string[];
  readonly owners: readonly string[];
  /** What a check or learning asks is also found under `check` or `learn`. */
  readonly kinds: readonly string[];
  readonly unblocks: number;
}

export interface QueueFilter {
  /** A proposal needs one of them. */
  readonly owners?: readonly string[] | undefined;
  readonly table?: string | undefined;
  readonly kind?: string | undefined;
}

export function listed(proposal: Proposal, catalog: Pick<Catalog, "tables">): Listed {
  const { gap, changes, ask } = proposal;
  const tables = unique([gap.table, ...changes.flatMap(({ table }) => table ?? [])], (name) => name.toLowerCase());
  const owners = unique([
    ...tables.flatMap((name) => findNamed(catalog.tables, name)?.owners ?? []),
    ...(ask?.of ?? []),
  ]);
  return {
    proposal,
    tables,
    owners,
    kinds: isFromData(proposal)
      ? [proposal.kind, ...(ask ? [QUESTION] : [])]
      : [ask ? QUESTION : gap.rule === OWNER_QUESTION ? ANSWER : gap.rule],
    unblocks: unblocks(proposal),
  };
}

export function fits(item: Listed, { owners, table, kind }: QueueFilter): boolean {
  return (
    (!owners || item.owners.some((own) => owners.some((wanted) => sameName(own, wanted)))) &&
    (!table || item.tables.some((own) => sameName(own, table))) &&
    (!kind || item.kinds.includes(kind))
  );
}

/**
 * Puts those that work together side by side, where the first of them stood: drafts that a question needs all of, and
 * the two parts of one impact review.
 */
export function together(items: readonly Listed[]): Listed[][] {
  const keysOf = ({ proposal: { gap, companions, impact, id, author } }: Listed): string[] =>
    impact
      ? [`impact ${gap.fingerprint}`]
      : author && companions.length === 0
        ? [id]
        : [gap, ...companions].map(gapKey);
  const present = new Set(items.map((item) => keysOf(item)[0]));
  const leaders = new Map<string, string>();
  const leaderOf = (key: string): string => {
    const next = leaders.get(key);
    return next === undefined ? key : leaderOf(next);
  };
  for (const [own = "", ...others] of items.map(keysOf))
    for (const other of others.filter((key) => present.has(key)))
      if (leaderOf(own) !== leaderOf(other)) leaders.set(leaderOf(other), leaderOf(own));
  return [...groupBy(items, (item) => leaderOf(keysOf(item)[0] ?? "")).values()];
}

/** The owners that go by a person's email address, its first part, or their name spelt out: `Ana Lima` for `ana.lima@…`. */
export function ownersNamedLike(person: string, owners: readonly string[]): string[] {
  const letters = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const [local = ""] = person.split("@");
  return owners.filter((owner) =>
    owner.lastIndexOf("@") > 0 && person.includes("@")
      ? sameName(owner, person)
      : letters(local) !== "" && letters(owner.replace(/(?<=.)@.*/, "")) === letters(local),
  );
}
