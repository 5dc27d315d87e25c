import { z } from "zod";
import { isRecord, unique } from "../core/collections.js";
import { sameName } from "../core/names.js";
import { likelyMeant, list, quotedList } from "../core/prose.js";
import { fileError } from "../io/files/file-error.js";
import { isTooDeep, tooDeep, tooManyItems } from "../io/formats/bounds.js";
import { type DataPath, validate } from "../io/formats/data-file.js";
import { type FileRecord, nameFields, readRecords, recordAt } from "../io/formats/records.js";
import { isRefusal } from "../sql/refusal.js";
import { brokenThread } from "./conversations/broken-thread.js";
import { expandDefog } from "./defog.js";
import { expectedHeadings, holdsSql, mayHoldExpected } from "./expected-heading.js";
import { flag, idOf, rows, text, texts, tolerance } from "./fields.js";
import { newQuestion, type Question } from "./question.js";
import { DB_NAMES, isFieldOf, QUESTION_NAMES, questionLimit, refuseDuplicates, suiteLimit } from "./suite-file.js";

/** Each field but the expected query, with the other names that public benchmarks and spreadsheets give it. */
const FIELDS = {
  id: ["question_id"],
  question: QUESTION_NAMES,
  rows: ["expected_rows"],
  ordered: [],
  paraphrases: [],
  holdout: ["held_out"],
  tags: [],
  unanswerable: [],
  unconfirmed: [],
  db_id: DB_NAMES,
};

/** How results are compared. These may stand beside `questions` too, for the whole suite. */
const JUDGING = { ordered: [], tolerance: [], strict: [] };
const judging = z.object({ ordered: flag.optional(), tolerance: tolerance.optional(), strict: flag.optional() });
const TALK = { follows: [], clarification: [], ambiguous: [] };
const ALL_FIELDS = { ...FIELDS, ...JUDGING, ...TALK };
const EASILY_MISSPELT = ["sql", "expected_sql", ...Object.keys(FIELDS).filter((field) => field.length > 2)];
type Judging = z.infer<typeof judging>;

/** Benchmarks' own notes. `evidence` is BIRD's hint, which a good catalog replaces: it is never read. */
const IGNORED = /^(evidence|difficulty|query_toks(_no_value)?|question_toks|query_category|(full_)?instructions)$/i;

/** A template leaves what it does not need blank. */
const optionalText = z.preprocess((value) => (String(value).trim() === "" ? undefined : value), text.optional());

const schema = z.object({
  id: text.optional(),
  question: text,
  sql: texts().default([]),
  rows: rows.nullable().default(null),
  ...judging.shape,
  paraphrases: texts(/\n/).default([]),
  holdout: flag.default(false),
  tags: texts(/[,;]/).default([]),
  unanswerable: flag.default(false),
  unconfirmed: z
    .union([flag.transform((yes) => (yes ? "Nobody has checked it yet." : null)), text], "expected text, or true")
    .default(null),
  follows: optionalText,
  clarification: optionalText,
  ambiguous: flag.default(false),
  db_id: z.coerce.string().trim().optional(),
});

export interface SuiteOptions {
  /** Keeps only the questions with this `db_id`. */
  readonly db?: string | undefined;
  readonly maxQuestions: number;
  readonly maxMegabytes: number;
}

export interface Suite {
  readonly questions: readonly Question[];
  /** In the file's order, with those that `db` left out, unless a chosen question has the same id. */
  readonly listed: readonly Question[];
  /** The ids that the file does not give, which are places in it. */
  readonly unnamed: ReadonlySet<string>;
  /** The `db_id` of its questions, if they have one. */
  readonly db?: string | undefined;
  readonly notes: readonly string[];
}

export async function readSuite(path: string, options: SuiteOptions): Promise<Suite> {
  const format = {
    listKey: "questions",
    headerNames: ["question", ...QUESTION_NAMES],
    isRead: (name: string) => isFieldOf(ALL_FIELDS, name) || mayHoldExpected(name),
    items: questionLimit(options.maxQuestions),
  };
  return fromRecords(path, await readRecords(path, format, suiteLimit(options.maxMegabytes)), options.db);
}

/** A suite that a program gives as a list. An error names a question by its place in it. */
export function suiteOf(items: readonly unknown[], maxQuestions: number): Suite {
  const path = "questions";
  if (items.length > maxQuestions) throw tooManyItems(path, questionLimit(maxQuestions));
  // A file's whole numbers are read as such, and compared exactly.
  const exact = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(exact) : Number.isSafeInteger(value) ? BigInt(Number(value)) : value;
  const records = items.map((item, i): FileRecord => {
    const record = recordAt({ path, value: item, lineAt: () => i + 1, sourceAt: () => undefined });
    if (isTooDeep(item)) throw tooDeep(path, i + 1);
    const value = Object.entries(record.value).map(([name, field]) => [name, exact(field) ?? null]);
    return { ...record, value: Object.fromEntries(value) };
  });
  return fromRecords(path, records, undefined);
}

function fromRecords(path: string, records: readonly FileRecord[], db: string | undefined): Suite {
  if (records.length === 0) throw fileError(path, null, "the suite has no questions.");
  const top = records[0]?.parent && nameFields(records[0].parent, { ...JUDGING, questions: [] });
  const defaults = top ? validate(top, judging) : {};
  const headings = expectedHeadings(records.map(({ value }) => value));
  const all = records.map((record, i) => readQuestion(record, i, defaults, headings));
  const chosen = chooseDatabase(path, all, db);
  const ids = chosen.map(({ question, record }) => ({ name: `id "${question.id}"`, record }));
  refuseDuplicates(ids, ["id"]);
  const broken = brokenThread(chosen.map(({ question }) => question));
  const loose = broken && chosen.find(({ question }) => question.id === broken.id)?.record;
  if (loose) throw fileError(loose.path, loose.lineAt(["follows"]), broken.problem);
  const ignored = (names: readonly string[], owner: string): string[] => {
    const meant = names.flatMap((name) => likelyMeant(name, Object.keys({ ...JUDGING, ...TALK })) ?? []);
    const hint = meant.length > 0 ? ` Did you mean "${meant[0]}"?` : "";
    return names.length > 0 ? [`${path}: ignored ${quotedList(names)}, which ${owner} does not have.${hint}`] : [];
  };
  const others = unique(all.flatMap((item) => item.others));
  const unread = headings.length === 0 && others.find((name) => records.some(({ value }) => holdsSql(value[name])));
  const byId = new Map(chosen.map(({ question }) => [question.id, question]));
  return {
    questions: chosen.map(({ question }) => question),
    listed: all.map(({ question }) => question).filter((question) => (byId.get(question.id) ?? question) === question),
    unnamed: new Set(chosen.flatMap(({ question, named }) => (named ? [] : question.id))),
    db: chosen.find((item) => item.db !== undefined)?.db,
    notes: [
      ...ignored(top?.others ?? [], "a suite"),
      ...ignored(others, "a question"),
      ...(unread ? [`${path}: "${unread}" holds SQL. If those are the expected queries, rename it to "sql".`] : []),
    ],
  };
}

interface ReadQuestion {
  readonly question: Question;
  readonly named: boolean;
  readonly db: string | undefined;
  readonly record: FileRecord;
  readonly others: readonly string[];
}

function readQuestion(given: FileRecord, index: number, defaults: Judging, headings: readonly string[]): ReadQuestion {
  const record = nameFields(given, ALL_FIELDS);
  const [heading, second] = unique(
    headings.filter((name) => (given.value[name] ?? null) !== null),
    (name) => String(given.value[name]),
  );
  if (second) {
    const problem = `"${heading}" and "${second}" both give an expected query. Keep one, or list both under "sql".`;
    throw fileError(record.path, given.lineAt([second]), problem);
  }
  const others = record.others.filter(
    (name) => !IGNORED.test(name) && !headings.includes(name) && !(name === "sql" && isRecord(given.value.sql)),
  );
  for (const name of others.filter((other) => !mayHoldExpected(other))) {
    // A misspelt "holdout" or "sql" would change the result in silence.
    const meant = likelyMeant(name, EASILY_MISSPELT);
    if (meant) throw fileError(record.path, given.lineAt([name]), `unknown field "${name}". Did you mean "${meant}"?`);
  }
  const typed = { id: idOf(record), follows: idOf(record, "follows"), clarification: idOf(record, "clarification") };
  const value = { ...record.value, ...typed, sql: heading && given.value[heading] };
  const lineAt = (at: DataPath): number =>
    at[0] === "sql" ? given.lineAt([heading ?? "", ...at.slice(1)]) : record.lineAt(at);
  const { id, db_id, follows, clarification, ambiguous, ...fields } = validate(
    { path: record.path, value, lineAt },
    schema,
  );
  if ([fields.sql.length > 0, fields.rows !== null, fields.unanswerable].filter(Boolean).length > 1) {
    throw fileError(record.path, record.lineAt([]), 'give only one of "sql", "rows" and "unanswerable".');
  }
  const sql = "db_name" in given.value ? fields.sql.flatMap(expandDefog) : fields.sql;
  const expected = sql.length > 0 && sql.every(isRefusal) ? { sql: [], unanswerable: true } : { sql };
  if (ambiguous && (fields.unanswerable || expected.unanswerable))
    throw fileError(record.path, record.lineAt(["ambiguous"]), 'give only one of "ambiguous" and "unanswerable".');
  const talk = {
    ...(follows && { follows }),
    ...(clarification && { clarification }),
    ...(ambiguous && { ambiguous }),
  };
  return {
    question: newQuestion({ id: id ?? `q${index + 1}`, ...defaults, ...fields, ...expected, ...talk }),
    named: id !== undefined,
    db: db_id,
    record,
    others,
  };
}

function chooseDatabase(path: string, all: ReadQuestion[], wanted: string | undefined): ReadQuestion[] {
  const names = unique(all.flatMap(({ db }) => db ?? []));
  if (wanted === undefined) {
    if (names.length <= 1) return all;
    const choices = names.join(", ");
    const step = { sentence: `Choose one with --db: ${choices}.`, web: `Choose one below: ${choices}.` };
    throw fileError(path, null, `the suite covers ${names.length} databases.`, "invalid_file", step);
  }
  const chosen = all.filter(({ db }) => sameName(db ?? "", wanted));
  if (chosen.length > 0) return chosen;
  throw fileError(path, null, `no question has the db_id "${wanted}". It has ${list(names) || "none"}.`);
}
