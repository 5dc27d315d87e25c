import { isRecord, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { fieldKey } from "../../io/csv-table.js";
import { type FileRecord, readRecords } from "../../io/records.js";
import { fileError, type SizeLimit } from "../../io/text-file.js";
import { votesIn } from "./votes.js";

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

/** Each field's names in logs. All of `sure` are read. Only without any is one of the vaguer `other` names taken. */
const FIELDS = {
  question: {
    sure: "question user_question nl_question nl_query user_query user_message user_input",
    other: "prompt input utterance message text query",
  },
  sql: {
    sure: "sql generated_sql sql_query predicted_sql bot_sql response_sql generated_query",
    other: "query response output answer",
  },
  feedback: {
    sure: "thumbs_down thumbs_up feedback user_feedback thumbs vote rating stars helpful liked is_correct",
    other: "correct score",
  },
  correction: {
    sure: "corrected_sql correction correct_sql fixed_sql edited_sql expected_sql corrected_query",
    other: "",
  },
  time: { sure: "timestamp asked_at", other: "time ts created_at date" },
  tags: { sure: "tags", other: "" },
} as const;
type Field = keyof typeof FIELDS;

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
  const headerNames = chosen.question
    ? [chosen.question]
    : `${FIELDS.question.sure} ${FIELDS.question.other}`.split(" ");
  const bad: InputError[] = [];
  const records = await readRecords(path, { listKey: null, headerNames, onBadLine: (error) => bad.push(error) }, limit);
  if (bad[0] && bad.length > records.length) throw bad[0];
  const rows = records.map(({ value }) => flatten(value));
  const columns = findColumns(path, rows, chosen);
  const cell = (i: number, field: Field): unknown => columns[field].map((name) => rows[i]?.get(name)).find(isGiven);
  const text = (i: number, field: Field): string | null =>
    isGiven(cell(i, field)) ? String(cell(i, field)).trim() : null;
  const votes = columns.feedback.map((name) => {
    const given = rows.map((row) => (isGiven(row.get(name)) ? String(row.get(name)).trim() : null));
    return { given, ...votesIn(name, given) };
  });
  const vote = (i: number): "good" | "bad" | null => {
    const all = votes.map(({ read, given }) => read(given[i] ?? null));
    return all.includes("bad") ? "bad" : all.includes("good") ? "good" : null;
  };
  const sightings = records.flatMap((record: FileRecord, i): Sighting | [] => {
    const question = text(i, "question");
    if (question === null) return [];
    const tags = (text(i, "tags") ?? "").split(/[,;]/).flatMap((tag) => tag.replace(/^[\s["']+|[\s\]"']+$/g, "") || []);
    const [sql, correction, time] = [text(i, "sql"), text(i, "correction"), readTime(text(i, "time"))];
    return {
      from: `${record.path}:${record.lineAt([])}`,
      question,
      sql,
      feedback: vote(i),
      correction,
      time,
      tags,
    };
  });
  const unread = votes.flatMap(({ given, read }) =>
    given.filter(
      (one) => one !== null && read(one) === null && !/^([\d.]+|none|null|false|neutral|n\/?a|-)$/i.test(one),
    ),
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
    [`${path}: read the ${list(used)}.`, ...votes.flatMap(({ scale }) => scale ?? [])].join(" "),
    bad[0] !== undefined &&
      `Passed over ${count(bad.length, "line")} that could not be read, such as ${bad[0].message}`,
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
    else if (Array.isArray(item) && item.some((turn) => isRecord(turn) && "role" in turn))
      firstExchange(item, prefix, into);
    else if (Array.isArray(item) && item.some(isRecord)) flatten({ ...item }, `${prefix}${name}.`, into);
    else into.set(prefix + name, item);
  }
  return into;
}

/** Of a chat, only the first question stands on its own. */
function firstExchange(turns: readonly unknown[], prefix: string, into: Map<string, unknown>): void {
  const all = turns.filter(isRecord);
  const asked = all.findIndex(({ role }) => role === "user");
  const textOf = ({ content }: Record<string, unknown> = {}): unknown =>
    Array.isArray(content)
      ? content
          .filter(isRecord)
          .map(({ text }) => text ?? "")
          .join("")
      : content;
  into.set(`${prefix}user_message`, textOf(all[asked]));
  into.set(`${prefix}response`, textOf(all.slice(asked).find(({ role }) => role === "assistant")));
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
    const take = (aliases: string, nested: boolean): string[] =>
      aliases
        .split(" ")
        .filter(Boolean)
        .map(fieldKey)
        .flatMap((alias) => {
          const forms = (name: string): string[] => [
            name.replace(/\.(value|text|type|content|score|sql)$/, ""),
            nested ? (name.split(".").at(-1) ?? "") : name,
          ];
          return [...free].filter((name) => forms(name).some((form) => fieldKey(form) === alias));
        });
    const sure = take(FIELDS[field].sure, true);
    // A `score` inside another object is more likely a retriever's than a user's.
    const found = sure.length > 0 ? unique(sure) : take(FIELDS[field].other, field !== "feedback").slice(0, 1);
    for (const name of found) free.delete(name);
    return found;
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
