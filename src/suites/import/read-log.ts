import { isRecord } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { fieldKey } from "../../io/csv-table.js";
import { type FileRecord, readRecords } from "../../io/records.js";
import { fileError, type SizeLimit } from "../../io/text-file.js";

/** One time that a question was asked, or one saved query. */
export interface Sighting {
  /** A file and line, or a table. */
  readonly from: string;
  readonly question: string;
  /** As it was logged, perhaps amid prose. */
  readonly sql: string | null;
  readonly feedback: "good" | "bad" | "saved" | null;
  /** What a person gave in its place: a query, or only words. */
  readonly correction: string | null;
  /** In milliseconds. */
  readonly time: number | null;
  readonly tags: readonly string[];
}

/** Each field, with the names that logs give it, the surest first. */
const FIELDS = {
  question:
    "question user_question nl_question nl_query user_query user_message user_input prompt input utterance message text query",
  sql: "sql generated_sql sql_query predicted_sql bot_sql response_sql generated_query query response output answer",
  feedback: "feedback user_feedback thumbs vote rating stars score helpful liked correct is_correct",
  correction: "corrected_sql correction correct_sql fixed_sql edited_sql expected_sql corrected_query",
  time: "time timestamp ts created_at asked_at date",
  tags: "tags",
} as const;
type Field = keyof typeof FIELDS;

const GOOD =
  /^(up|thumbs?up|upvoted?|good|positive|yes|y|true|helpful|liked?|correct|right|accepted|approved|ok|👍|✅)$/u;
const BAD =
  /^(down|thumbs?down|downvoted?|bad|negative|no|n|false|unhelpful|nothelpful|disliked?|incorrect|wrong|rejected|👎|❌)$/u;

/** Reads `question=payload.text`. */
export function chooseFields(given: readonly string[]): Partial<Record<Field, string>> {
  return Object.fromEntries(
    given.map((pair) => {
      const [, name = "", path = ""] = /^(\w+)=(.+)$/.exec(pair.trim()) ?? [];
      if (Object.hasOwn(FIELDS, name)) return [name, path];
      throw new InputError("usage", `--field takes NAME=PATH, where NAME is ${list(Object.keys(FIELDS), "or")}.`);
    }),
  );
}

export async function readLog(
  path: string,
  chosen: Partial<Record<Field, string>>,
  limit: SizeLimit,
): Promise<{ sightings: Sighting[]; notes: string[] }> {
  const headerNames = chosen.question ? [chosen.question] : FIELDS.question.split(" ");
  const records = await readRecords(path, { listKey: null, headerNames }, limit);
  const rows = records.map(({ value }) => flatten(value));
  const columns = findColumns(path, rows, chosen);
  const cell = (i: number, field: Field): unknown => columns[field].map((name) => rows[i]?.get(name)).find(isGiven);
  const text = (i: number, field: Field): string | null =>
    isGiven(cell(i, field)) ? String(cell(i, field)).trim() : null;
  const votes = records.map((_, i) => text(i, "feedback"));
  const vote = voteReader(votes, columns.feedback[0] ?? "");
  const sightings = records.flatMap((record: FileRecord, i): Sighting | [] => {
    const question = text(i, "question");
    if (question === null) return [];
    const tags = (text(i, "tags") ?? "").split(/[,;]/).flatMap((tag) => tag.replace(/^[\s["']+|[\s\]"']+$/g, "") || []);
    const [sql, correction, time] = [text(i, "sql"), text(i, "correction"), readTime(text(i, "time"))];
    return {
      from: `${record.path}:${record.lineAt([])}`,
      question,
      sql,
      feedback: vote(votes[i] ?? null),
      correction,
      time,
      tags,
    };
  });
  const unread = votes.filter(
    (given) => given !== null && vote(given) === null && !/^([\d.]+|none|null|neutral|n\/?a|-)$/i.test(given),
  );
  const used = Object.entries(columns).flatMap(([field, names]) =>
    names.length > 0
      ? `${field} from ${list(
          names.map((name) => `"${name}"`),
          "or",
        )}`
      : [],
  );
  const notes = [
    `${path}: read the ${list(used)}.`,
    sightings.length < records.length &&
      `${path}: passed over ${count(records.length - sightings.length, "record")} with no question.`,
    unread.length > 0 &&
      `${path}: ${count(unread.length, "record")} had feedback that is neither good nor bad, such as "${unread[0]?.slice(0, 40)}".`,
  ];
  return { sightings, notes: notes.filter((note) => note !== false) };
}

function isGiven(value: unknown): boolean {
  return value !== undefined && value !== null && String(value).trim() !== "";
}

/** Nested fields go by their paths, such as `feedback.score`. */
function flatten(
  value: Readonly<Record<string, unknown>>,
  prefix = "",
  into = new Map<string, unknown>(),
): Map<string, unknown> {
  for (const [name, item] of Object.entries(value)) {
    if (isRecord(item)) flatten(item, `${prefix}${name}.`, into);
    else if (Array.isArray(item) && item.some(isRecord)) flatten({ ...item }, `${prefix}${name}.`, into);
    else into.set(prefix + name, item);
  }
  return into;
}

/** Each field's path. It is settled for the whole log, so that an `answer` in prose never stands in for a missing `sql`. */
function findColumns(
  path: string,
  rows: readonly Map<string, unknown>[],
  chosen: Partial<Record<Field, string>>,
): Record<Field, string[]> {
  const names = new Set<string>();
  for (const row of rows) for (const name of row.keys()) names.add(name);
  const has = `It has ${list([...names].slice(0, 12).map((name) => `"${name}"`)) || "no fields"}.`;
  const free = new Set(
    [...names].filter((name) => !Object.values(chosen).some((own) => fieldKey(own) === fieldKey(name))),
  );
  const find = (field: Field): string[] => {
    const wanted = chosen[field];
    if (wanted !== undefined) {
      const found = [...names].filter((name) => fieldKey(name) === fieldKey(wanted));
      if (found.length > 0) return found;
      throw fileError(path, null, `no record has "${wanted}". ${has}`);
    }
    for (const alias of FIELDS[field].split(" ").map(fieldKey)) {
      const ends = [...free].filter((name) =>
        [name, name.split(".").at(-1) ?? "", name.replace(/\.(value|text|type|content)$/, "")].some(
          (part) => fieldKey(part) === alias,
        ),
      );
      const [best] = ends.sort((a, b) => a.split(".").length - b.split(".").length);
      if (best !== undefined && free.delete(best)) return [best];
    }
    return [];
  };
  // A correction is found first, as `correction.sql` would otherwise pass for the bot's own query.
  const correction = find("correction");
  const columns = {
    question: find("question"),
    sql: find("sql"),
    feedback: find("feedback"),
    correction,
    time: find("time"),
    tags: find("tags"),
  };
  if (columns.question.length > 0) return columns;
  throw fileError(path, null, `no field holds a question. ${has} Name it with --field question=PATH.`);
}

/** Numbers are read by the scale that the log uses: -1 to 1, 0 to 1, five stars, or ten points. */
function voteReader(all: readonly (string | null)[], name: string): (given: string | null) => "good" | "bad" | null {
  const numbers = all.map((given) => Number(given ?? "none")).filter(Number.isFinite);
  const [least, most] = [numbers.reduce((a, b) => Math.min(a, b), 1), numbers.reduce((a, b) => Math.max(a, b), 0)];
  const stars = most > 1 || /star/i.test(name);
  const [low, high] = least < 0 ? [-0.5, 0.5] : most > 5 ? [4, 8] : stars ? [2, 4] : [0.25, 0.75];
  return (given) => {
    const number = Number(given ?? "none");
    if (Number.isFinite(number))
      return number >= high ? "good" : number <= low && !(stars && number === 0) ? "bad" : null;
    const word = (given ?? "").toLowerCase().replace(/[\s_:.!-]|\p{Emoji_Modifier}|\uFE0F/gu, "");
    return GOOD.test(word) ? "good" : BAD.test(word) ? "bad" : null;
  };
}

function readTime(given: string | null): number | null {
  const number = Number(given ?? "none");
  // A count of seconds stays under 10^11 until the year 5138.
  const time = Number.isFinite(number)
    ? number < 1e11
      ? number * 1000
      : number
    : /^\d{4}-/.test(given ?? "")
      ? Date.parse(given ?? "")
      : Number.NaN;
  return Number.isNaN(time) ? null : time;
}
