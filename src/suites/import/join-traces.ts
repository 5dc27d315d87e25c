import { groupBy } from "../../core/collections.js";
import { count, quotedList } from "../../core/prose.js";
import { gist } from "../../core/words.js";
import { fieldKey } from "../../io/formats/csv-table.js";
import type { Said } from "./exchange.js";
import { isVote, type Rating } from "./ratings.js";
import type { Sighting } from "./sighting.js";
import type { Trace } from "./traces.js";
import { type Votes, verdictOf, votesIn } from "./votes.js";

/** A record, which may lack its question or be only a step towards the answer. */
export interface Part extends Omit<Sighting, "question"> {
  readonly question: string | undefined;
  readonly said: string | undefined;
  readonly askedBack: boolean;
  /** The turns before it that the record itself has. */
  readonly earlier: readonly Said[];
  readonly thread: string | undefined;
  /** Its number in that thread. */
  readonly turn: number | null;
  readonly trace: Trace | undefined;
}

/** Makes one call of a trace, its steps and its ratings. `wanted` names the one score that counts; `names` are those that did. */
export function joinTraces(
  parts: readonly Part[],
  ratings: readonly Rating[],
  wanted: string | undefined,
): { calls: Part[]; names: string[]; notes: string[] } {
  const shared = sharedIds(parts);
  const groups = groupSteps(parts, shared);
  const byId = new Map(
    groups.flatMap((group) =>
      group.flatMap(({ trace }) => [trace?.id, trace?.stepOf].map((id) => [id, group] as const)),
    ),
  );
  const apart = groupBy(ratings, ({ about }) =>
    about.map((id) => (shared.has(id) ? undefined : byId.get(id))).find(Boolean),
  );
  const ofGroups = groups.map((group) => [
    ...group.flatMap(({ trace }) => trace?.ratings ?? []),
    ...(apart.get(group) ?? []),
  ]);

  const scores = groupBy(
    ofGroups.flat().filter(({ value }) => value !== undefined),
    ({ name }) => name,
  );
  const counts = (name: string): boolean => (wanted === undefined ? isVote(name) : fieldKey(wanted) === fieldKey(name));
  const votes = new Map<string, Votes>();
  for (const [name, all] of scores) {
    const values = all.map(({ value }) => value);
    if (counts(name)) votes.set(name, votesIn(name, values, true));
  }
  const voteOf = ({ name, value, byModel }: Rating) => {
    const vote = votes.get(name)?.read(value) ?? null;
    // A model's doubt is reason enough to hold a query back. Its praise is no person's word.
    return byModel && vote === "good" ? null : vote;
  };
  const calls = groups.map((group, i): Part => {
    const own = ofGroups[i] ?? [];
    const head = group.find(({ question }) => question !== undefined) ?? group[0];
    const sql = group[0].sql ?? group.findLast((part) => part.sql !== null)?.sql ?? null;
    return {
      ...head,
      sql,
      askedBack: group[0].askedBack && (group.length === 1 || sql === null),
      thread: group.find(({ thread }) => thread !== undefined)?.thread,
      feedback: verdictOf([...group.map(({ feedback }) => feedback), ...own.map(voteOf)]) ?? head.feedback,
      correction: [...group, ...own].findLast(({ correction }) => correction)?.correction ?? null,
      tags: group[0].tags,
    };
  });

  const quoted = (names: readonly string[]): string => quotedList(names.slice(0, 12));
  const others = [...scores.keys()].filter((name) => !votes.has(name));
  const unplaced = apart.get(undefined) ?? [];
  const unclear = unplaced.filter(({ about }) => about.some((id) => shared.has(id))).length;
  const strays = unplaced.length - unclear;
  const notes = [
    votes.size > 0 &&
      [
        `Read feedback from the scores named ${quoted([...votes.keys()])}.`,
        ...[...votes.values()].flatMap(({ scale }) => scale ?? []),
      ].join(" "),
    others.length > 0 &&
      `Passed over the scores named ${quoted(others)}. If one says whether the answer was right, give --field feedback=NAME.`,
    strays > 0 && `Passed over ${count(strays, "score")} of traces that are in none of the logs.`,
    unclear > 0 &&
      `Passed over ${count(unclear, "score")} of ids that several questions have. Import each log apart, with its own scores.`,
  ];
  return { calls, names: [...votes.keys()], notes: notes.filter((note) => note !== false) };
}

/** Ids that say nothing, as where each of two logs counts its records from 1. */
function sharedIds(parts: readonly Part[]): Set<string | undefined> {
  const asked = parts.filter(({ question, trace }) => question !== undefined && trace?.id !== undefined);
  const differ = (same: readonly Part[]): boolean =>
    same.length > 1 && new Set(same.map(({ question }) => gist(question ?? ""))).size > 1;
  return new Set([...groupBy(asked, ({ trace }) => trace?.id)].flatMap(([id, same]) => (differ(same) ? [id] : [])));
}

/** Each trace with its steps: the outermost first, and the others as they began. Any other record stands alone. */
function groupSteps(parts: readonly Part[], shared: ReadonlySet<string | undefined>): [Part, ...Part[]][] {
  const wholes = new Set(parts.flatMap(({ trace }) => trace?.stepOf ?? []));
  const keyOf = (part: Part): unknown => {
    const { id, stepOf } = part.trace ?? {};
    if (shared.has(stepOf ?? id)) return part;
    return stepOf ?? (id !== undefined && wholes.has(id) ? id : part);
  };
  const level = ({ trace }: Part): number => (trace?.stepOf === undefined ? 0 : trace.hasParent ? 2 : 1);
  return [...groupBy(parts, keyOf).values()].map((group) =>
    group.sort((a, b) => level(a) - level(b) || (a.time ?? 0) - (b.time ?? 0)),
  );
}
