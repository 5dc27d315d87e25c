import { unique } from "../../core/collections.js";
import type { InputError } from "../../core/errors.js";
import { count, quotedList } from "../../core/prose.js";
import { fileError } from "../../io/files/file-error.js";
import type { SizeLimit } from "../../io/files/text-file.js";
import { fieldKey } from "../../io/formats/csv-table.js";
import { visitRecords } from "../../io/formats/records.js";
import { type Chat, fieldsAt, findColumns, flatten, holdsQueries, type Row } from "./columns.js";
import { asQuestion } from "./exchange.js";
import { type Chosen, FIELD_NAMES, type Field, namesOf } from "./field-names.js";
import { type Rating, ratingOf } from "./ratings.js";
import { isTraceHeader, nestColumns, TRACE_KEYS, type Trace, traceOf } from "./traces.js";
import { type Fields, unpackRecords } from "./unpack.js";

/** What is kept of one record. */
export interface Entry {
  readonly from: string;
  readonly row: Row;
  readonly trace: Trace | undefined;
  readonly chat: Chat | undefined;
  readonly isExample: boolean;
}

export interface LogFile {
  readonly path: string;
  readonly entries: readonly Entry[];
  /** Those that are records of their own. */
  readonly ratings: readonly Rating[];
  readonly columns: Readonly<Record<Field, readonly string[]>>;
  readonly notes: readonly string[];
}

/** `onQuestion` is told of each likely question as it is read, so that a log with too many can be stopped early. */
export async function readLogFile(
  path: string,
  chosen: Chosen,
  limit: SizeLimit,
  onQuestion: (text: string) => void,
): Promise<LogFile> {
  const entries: Entry[] = [];
  const ratings: Rating[] = [];
  /** Every path, with the fields that it could hold. */
  const paths = new Map<string, { any: Field[]; sure: Field[] }>();
  const rolesOf = (at: string) => {
    const roles = paths.get(at) ?? { any: fieldsAt(at, chosen), sure: fieldsAt(at, chosen, "sure") };
    paths.set(at, roles);
    return roles;
  };
  const read = (record: Fields, from: string): void => {
    const nested = nestColumns(record);
    const trace = traceOf(nested);
    const asks = trace || Object.keys(record).some((name) => rolesOf(name).any.includes("question"));
    const rating = asks ? undefined : ratingOf(record);
    if (rating) return void ratings.push(rating);
    const isRun =
      Object.keys(record).some((name) => /^(runtype|dottedorder|feedbackstats)$/.test(fieldKey(name))) ||
      (trace && "inputs" in nested);
    const row = new Map<string, string>();
    const chat = flatten(record, (at, text) => {
      const { any, sure } = rolesOf(at);
      if (text === undefined || any.length === 0) return;
      // In LangSmith, a run's own `session_id` is its project. Its thread is in its metadata.
      if (isRun && !chosen.thread && /^session.?id$/i.test(at)) return;
      const isScore = Array.isArray(record[at]) && any.includes("feedback");
      if (!trace || (!isScore && isBeside(at, any, sure, chosen))) row.set(at, text);
    });
    const question = trace ? trace.question : [...row].find(([at]) => rolesOf(at).any.includes("question"))?.[1];
    if (!trace?.hasParent && asQuestion(question)) onQuestion(question ?? "");
    const isExample =
      trace?.isExample ??
      Object.keys(record).some((name) => /^training.?data.?type$/i.test(name) && /^sql$/i.test(String(record[name])));
    entries.push({ from, row, trace, chat: trace ?? chat, isExample });
  };

  let bad = 0;
  let firstBad: InputError | undefined;
  const format = {
    listKey: null,
    headerNames: chosen.question ? [chosen.question, "inputs"] : [...namesOf("question"), "inputs", "messages"],
    isHeader: isTraceHeader,
    isRead: (name: string) => fieldsAt(name, chosen).some((field) => field !== "time" && field !== "turn"),
    onBadLine(error: InputError) {
      firstBad ??= error;
      if (++bad > entries.length + ratings.length + 1000) throw firstBad;
    },
  };
  await visitRecords(path, format, limit, (record) => {
    for (const one of unpackRecords(record.value)) read(one, `${record.path}:${record.lineAt([])}`);
  });
  if (firstBad && bad > entries.length + ratings.length) throw firstBad;

  const rows = entries.map(({ row }) => row);
  const isTraced = entries.some(({ trace }) => trace);
  const kept = isTraced
    ? unique(rows.flatMap((row) => [...row.keys()]))
    : [...paths].flatMap(([at, { any }]) => (any.length > 0 ? at : []));
  const columns = findColumns(kept, rows, chosen);
  const has = `It has ${quotedList([...paths.keys()].slice(0, 12)) || "no fields"}.`;
  if (entries.length + ratings.length === 0) throw fileError(path, null, "the log has no records.");
  if (entries.length > 0) {
    // The feedback that is named may be a score in another file.
    const missing = FIELD_NAMES.find(
      (field) =>
        chosen[field] &&
        columns[field].length === 0 &&
        !(isTraced && field === "feedback") &&
        !(field === "thread" && chosen.thread === "none"),
    );
    if (missing) throw fileError(path, null, `no record has "${chosen[missing]}". ${has}`);
    if (columns.question.length === 0 && !isTraced) {
      const queries = kept.find((at) => holdsQueries(rows, at));
      const problem = queries
        ? `"${queries}" holds SQL, and no field holds a question. A suite needs the questions that people asked. If a field has them, name it`
        : `no field holds a question. ${has} Name it`;
      throw fileError(path, null, `${problem} with --field question=PATH.`);
    }
  }
  const notes = firstBad
    ? [`Passed over ${count(bad, "line")} that could not be read, such as ${firstBad.message}`]
    : [];
  return { path, entries, ratings, columns, notes };
}

/** Whether a path of a trace is read by its name. Its input and output are read by their shape, and hold much else. */
function isBeside(at: string, any: readonly Field[], sure: readonly Field[], chosen: Chosen): boolean {
  if (any.some((field) => chosen[field] !== undefined)) return true;
  const [first = "", ...rest] = at.split(".");
  if (!TRACE_KEYS.test(fieldKey(first))) return rest.length === 0 ? !/^(input|output)_/.test(at) : sure.length > 0;
  return (
    rest.length === 1 &&
    /^(in|out)puts?$/.test(first) &&
    sure.some((field) => field === "feedback" || field === "correction" || field === "thread")
  );
}
