import { isRecord, unique } from "../../core/collections.js";
import { fieldKey } from "../../io/formats/csv-table.js";
import { isSqlText } from "../sql-text.js";
import { chatOf, type Exchange, historyIn, lastExchange } from "./exchange.js";
import { type Chosen, FIELD_NAMES, type Field, namesOf } from "./field-names.js";
import { asText, type Fields } from "./unpack.js";

/** A record's texts by their paths, such as `feedback.score`. */
export type Row = ReadonlyMap<string, string>;

/** What a record's chat or history says beyond its last question and query. */
export type Chat = Pick<Exchange, "earlier" | "askedBack">;

/** Of a chat, the last question and query are the record's. */
export function flatten(
  record: Fields,
  put: (path: string, text: string | undefined) => void,
  prefix = "",
): Chat | undefined {
  let found: Chat | undefined;
  const asks = Object.keys(record).some((name) => namesOf("question").includes(fieldKey(name)));
  for (const [name, item] of Object.entries(record)) {
    // A question that the record gives itself comes after those of its history.
    const history = asks ? historyIn(name, item) : undefined;
    const chat = chatOf(item);
    if (history) found = { earlier: history, askedBack: false };
    else if (chat) {
      const last = lastExchange(chat);
      put(`${prefix}user_message`, last?.said);
      put(`${prefix}response`, last?.sql);
      found ??= last;
    } else if (isRecord(item) || (Array.isArray(item) && item.some(isRecord)))
      found = flatten({ ...item }, put, `${prefix}${name}.`) ?? found;
    else put(prefix + name, asText(item));
  }
  return found;
}

/** The names that a path goes by: `feedback.score` is `feedback`, and with `nested`, `reply.sql` is `sql`. */
function keysOf(path: string, nested: boolean): string[] {
  const last = nested ? path.slice(path.lastIndexOf(".") + 1) : path;
  return [path.replace(/\.(value|text|type|content|score|sql)$/, ""), last].map(fieldKey);
}

/** The fields that a path could hold. */
export function fieldsAt(path: string, chosen: Chosen, kind?: "sure"): Field[] {
  const keys = keysOf(path, true);
  return FIELD_NAMES.filter((field) => {
    const wanted = chosen[field];
    return wanted === undefined
      ? namesOf(field, kind).some((name) => keys.includes(name))
      : fieldKey(wanted) === fieldKey(path);
  });
}

/** A query history has SQL under the names that a bot's log has questions under. */
export function holdsQueries(rows: readonly Row[], path: string): boolean {
  const sample = rows.flatMap((row) => row.get(path) ?? []).slice(0, 1000);
  return sample.filter(isSqlText).length * 2 > sample.length;
}

/** Each field's paths. They are settled for the whole log, so that an `answer` in prose never stands in for a missing `sql`. */
export function findColumns(paths: readonly string[], rows: readonly Row[], chosen: Chosen): Record<Field, string[]> {
  const free = new Set(paths.filter((path) => !Object.values(chosen).some((own) => fieldKey(own) === fieldKey(path))));
  const find = (field: Field): string[] => {
    const wanted = chosen[field];
    if (wanted !== undefined) return paths.filter((path) => fieldKey(path) === fieldKey(wanted));
    const take = (kind: "sure" | "other", nested: boolean): string[] =>
      namesOf(field, kind)
        .flatMap((name) => [...free].filter((path) => keysOf(path, nested).includes(name)))
        .filter((path) => field !== "question" || !holdsQueries(rows, path));
    const sure = take("sure", true);
    // A `score` inside another object is more likely a retriever's than a user's.
    const found = sure.length > 0 ? unique(sure) : take("other", field !== "feedback").slice(0, 1);
    for (const path of found) free.delete(path);
    return found;
  };
  // A correction is found first, as `correction.sql` would otherwise pass for the bot's own query.
  const correction = find("correction");
  const [question, sql, thread] = [find("question"), find("sql"), find("thread")];
  return {
    question,
    sql,
    feedback: find("feedback"),
    correction,
    time: find("time"),
    tags: find("tags"),
    thread,
    // These say something only of a turn among others.
    turn: thread.length > 0 || chosen.turn ? find("turn") : [],
    reply: thread.length > 0 || chosen.reply ? find("reply") : [],
  };
}
