import { groupBy, unique } from "../../core/collections.js";
import { hashText } from "../../core/fingerprint.js";
import { appendSentence, oneLine, shorten } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import { gist, isFunctionWord, words } from "../../core/words.js";
import { isRefusal } from "../../sql/refusal.js";
import { parse } from "../../sql/syntax/parse.js";
import { is, tokenize } from "../../sql/tokens.js";
import { newQuestion, type Question } from "../question.js";
import type { Sighting } from "./sighting.js";

export interface DistilOptions {
  readonly dialect: Dialect;
  /** The one read-only query in a text, if it has one. */
  readonly queryIn: (text: string) => string | undefined;
  readonly keepsTag?: (tag: string) => boolean;
  readonly trustFeedback: boolean;
}

export interface Distilled {
  readonly added: readonly Question[];
  /** Questions that the suite already has, which are left as they are. */
  readonly known: number;
  /** Those of them for which a person has since given another query, with where. */
  readonly corrected: readonly { readonly id: string; readonly from: string }[];
}

const IN_A_CHAT =
  "It is one of several questions in a chat. Check that the turns belong together, and that this query answers it.";
const ASKED_BACK = "The bot asked back. Check the clarification, and mark the question ambiguous if asking was right.";
const AFTER_GAP = "The log lacks a turn before it. Check that its query follows from the turns that are here.";

/** A question with the best evidence for its answer. */
interface Candidate {
  readonly question: Question;
  /** Set where a person stands behind the query. */
  readonly vouched: string | undefined;
  readonly correctedAt: string | undefined;
}

/** One question for each that was asked, however it was typed. */
export function distil(
  sightings: readonly Sighting[],
  existing: readonly Question[],
  options: DistilOptions,
): Distilled {
  const timed = sightings.every(({ time }) => time !== null);
  const inOrder = timed ? sightings.toSorted((a, b) => (a.time ?? 0) - (b.time ?? 0)) : sightings;
  const owners = new Map(
    existing.flatMap((item) =>
      [item.question, ...item.paraphrases].map((text) => [keyOf(text, item.follows, item.clarification), item]),
    ),
  );
  const ids = new Set(existing.map(({ id }) => id));
  /** The question that each sighting has become. */
  const became = new Map<Sighting | undefined, string>();
  const [added, corrected]: [Question[], Distilled["corrected"][number][]] = [[], []];
  let known = 0;
  // First turns first, since a later turn is told by the question that it follows.
  for (const [, level] of [...groupBy(inOrder, depthOf)].sort(([a], [b]) => a - b)) {
    const worded = level.filter(({ question }) => gist(question) !== "");
    const asked = groupBy(worded, ({ question, before, clarification }) =>
      keyOf(question, became.get(before), clarification),
    );
    const all = [...asked].map(([key, same]) => ({ ...weigh(same, options), key, same, owner: owners.get(key) }));
    for (const { owner, correctedAt, vouched, same } of all) {
      if (!owner) continue;
      known++;
      for (const one of same) became.set(one, owner.id);
      if (correctedAt && !owner.sql.some((sql) => formOf(sql, options.dialect) === vouched))
        corrected.push({ id: owner.id, from: correctedAt });
    }
    // Two wordings are one question only where people accepted the same query for both, and each stands on its own.
    const fresh = all.filter(({ owner }) => !owner);
    const alike = groupBy(fresh, (item) =>
      item.same[0].before || item.same[0].clarification ? item : (item.vouched ?? item),
    );
    for (const wordings of alike.values()) {
      const { question, key, same } = wordings.find((item) => item.question.unconfirmed === null) ?? wordings[0];
      const id = idFor(question.question, key, ids);
      ids.add(id);
      for (const one of wordings.flatMap((item) => item.same)) became.set(one, id);
      const paraphrases = wordings.flatMap((other) => (other.question === question ? [] : other.question.question));
      const tags = unique(wordings.flatMap((other) => other.question.tags)).filter(options.keepsTag ?? Boolean);
      added.push({ ...question, id, paraphrases, tags, ...turnFields(question, same, became.get(same[0].before)) });
    }
  }
  return { added: byConversation(added), known, corrected };
}

/** The same words are the same question only after the same turn, and with the same reply to a question back. */
function keyOf(question: string, follows: string | undefined, clarification: string | undefined): string {
  return follows || clarification
    ? JSON.stringify([gist(question), follows, gist(clarification ?? "")])
    : gist(question);
}

function depthOf({ before }: Sighting): number {
  return before ? depthOf(before) + 1 : 0;
}

function turnFields(
  { unconfirmed }: Question,
  same: readonly [Sighting, ...Sighting[]],
  follows: string | undefined,
): Partial<Question> {
  const [{ clarification }] = same;
  const doubt = same.some(({ afterGap }) => afterGap) ? appendSentence(unconfirmed, AFTER_GAP) : unconfirmed;
  return {
    ...(follows && { follows }),
    ...(clarification && { clarification: oneLine(clarification) }),
    unconfirmed: clarification ? appendSentence(doubt, ASKED_BACK) : doubt,
  };
}

/** Each turn straight after the one that it follows. */
function byConversation(questions: readonly Question[]): Question[] {
  const own = new Set(questions.map(({ id }) => id));
  const after = groupBy(questions, ({ follows }) => (follows !== undefined && own.has(follows) ? follows : undefined));
  const from = (id: string | undefined): Question[] =>
    (after.get(id) ?? []).flatMap((next) => [next, ...from(next.id)]);
  return from(undefined);
}

function weigh(
  same: readonly [Sighting, ...Sighting[]],
  { dialect, queryIn, trustFeedback }: DistilOptions,
): Candidate {
  const query = (text: string | null) => {
    const sql = text === null ? undefined : queryIn(text);
    return sql === undefined ? undefined : { sql, form: formOf(sql, dialect) };
  };
  const seen = same.map((item) => {
    const [own, fix] = [query(item.sql), query(item.correction)];
    // An edit box that starts out with the bot's query is often sent back untouched.
    if (fix && fix.form === own?.form) return { ...item, own, fix: undefined, correction: null };
    // A sentence can start with "select" too.
    return { ...item, own, fix: fix && parse(fix.sql, dialect) ? fix : undefined };
  });
  /** The last word on each query. */
  const standing = new Map<string | undefined, Sighting["feedback"]>();
  for (const { own, fix, feedback, correction } of seen) {
    // Being kept as an example, or saved, is no answer to a vote.
    const isVote = correction || feedback === "good" || feedback === "bad";
    if (isVote || (feedback && !standing.has(own?.form))) standing.set(own?.form, correction ? "bad" : feedback);
    if (fix) standing.set(fix.form, "good");
  }
  const make = (sql: string | undefined, unconfirmed: string | null): Question =>
    newQuestion({
      id: "",
      question: oneLine((same.find(({ question }) => /^\p{Lu}.*\p{Ll}.*[?.]$/su.test(question)) ?? same[0]).question),
      ...(sql !== undefined && (isRefusal(sql) ? { unanswerable: true } : { sql: [sql] })),
      tags: unique(same.flatMap(({ tags }) => tags)),
      unconfirmed,
    });
  const backed = (
    { sql, form }: { sql: string; form: string },
    doubt: string | null,
    correctedAt?: string,
  ): Candidate => {
    const standsAlone = seen.some(
      ({ own, fix, feedback, amongOthers }) => !amongOthers && (fix?.form === form || (feedback && own?.form === form)),
    );
    return {
      question: make(sql, standsAlone ? doubt : [doubt, IN_A_CHAT].filter(Boolean).join(" ")),
      vouched: isRefusal(sql) || !standsAlone ? undefined : form,
      correctedAt,
    };
  };

  const fixes = seen.flatMap(({ fix, from }) => (fix && standing.get(fix.form) !== "bad" ? { ...fix, from } : []));
  const fix = fixes.at(-1);
  if (fix) {
    const disputed = fixes.some(({ form }) => form !== fix.form);
    return backed(fix, disputed ? "People corrected it in different ways. This is the latest." : null, fix.from);
  }
  const given = seen.flatMap(({ own }) => own ?? []);
  const liked = given.filter(({ form }) => standing.get(form) === "good").at(-1);
  const disliked = seen.some(({ own, feedback }) => feedback === "bad" && own?.form === liked?.form);
  if (liked && disliked) return backed(liked, "Users disagree about this query.");
  if (liked) return backed(liked, trustFeedback ? null : "A user liked this answer, and nobody has checked its query.");
  const example = given.findLast(({ form }) => standing.get(form) === "example");
  if (example)
    return backed(example, trustFeedback ? null : "It was kept as an example, which is often the bot's own query.");
  const saved = given.find(({ form }) => standing.get(form) === "saved");
  if (saved) return backed(saved, "This is a saved query's title. Word it as a question that the query answers.");
  const unrated = given.filter(({ form }) => standing.get(form) !== "bad").at(-1);
  const said = seen.findLast((item) => item.correction && !item.fix)?.correction;
  const wrong = `The bot's answer was marked wrong${said ? ` ("${shorten(oneLine(said), 200)}")` : ""}.`;
  const wasWrong = [...standing.values()].includes("bad");
  const doubt = unrated
    ? `This is the bot's own query, and nobody has checked it.${wasWrong ? " Another of its answers was marked wrong." : ""}`
    : `${wasWrong ? wrong : "The log has no read-only query for it."} Give the right query, or mark it unanswerable.`;
  const chat = same.every(({ amongOthers }) => amongOthers) ? ` ${IN_A_CHAT}` : "";
  return { question: make(unrated?.sql, doubt + chat), vouched: undefined, correctedAt: undefined };
}

/** The same for two queries that differ only in case, spacing and comments. */
function formOf(sql: string, dialect: Dialect): string {
  const tokens = tokenize(sql, dialect).filter((token) => !is(token, ";"));
  return JSON.stringify(tokens.map(({ kind, value }) => (kind === "string" ? [value] : value)));
}

/** From the question's words, so that it stays the same when the suite grows. */
function idFor(question: string, key: string, taken: ReadonlySet<string>): string {
  const all = words(question);
  const telling = all.filter((word) => !isFunctionWord(word));
  const slug = [...(telling.length > 0 ? telling : all).slice(0, 5).join("-")].slice(0, 40).join("").replace(/-$/, "");
  const hash = hashText(key);
  return [slug, `${slug}-${hash.slice(0, 4)}`].find((id) => slug !== "" && !taken.has(id)) ?? `${slug}-${hash}`;
}
