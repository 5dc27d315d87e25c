import { z } from "zod";
import { isRecord, unique } from "../core/collections.js";
import { sameName } from "../core/names.js";
import { count, likelyMeant, list } from "../core/prose.js";
import { validate } from "../io/data-file.js";
import { type FileRecord, nameFields, readRecords } from "../io/records.js";
import { fileError } from "../io/text-file.js";
import { isRefusal } from "../sql/refusal.js";
import { expandDefog } from "./defog.js";
import { flag, idOf, rows, text, texts, tolerance } from "./fields.js";
import { newQuestion, type Question } from "./question.js";

/** Each field, with the other names that public benchmarks and spreadsheets give it. */
const FIELDS = {
  id: ["question_id"],
  question: [],
  sql: ["query", "expected_sql", "expected_query", "gold_sql"],
  rows: ["expected_rows"],
  ordered: [],
  paraphrases: [],
  holdout: ["held_out"],
  tags: [],
  unanswerable: [],
  unconfirmed: [],
  db_id: ["db_name", "database"],
};

/** How results are compared. These may stand beside `questions` too, for the whole suite. */
const JUDGING = { ordered: [], tolerance: [], strict: [] };
const judging = z.object({ ordered: flag.optional(), tolerance: tolerance.optional(), strict: flag.optional() });
type Judging = z.infer<typeof judging>;

/** Benchmarks' own notes. `evidence` is BIRD's hint, which a good catalog replaces: it is never read. */
const IGNORED = /^(evidence|difficulty|query_toks(_no_value)?|question_toks|query_category|(full_)?instructions)$/i;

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
  /** The ids of the questions that `db` left out. */
  readonly otherIds: ReadonlySet<string>;
  readonly notes: readonly string[];
}

export async function readSuite(path: string, options: SuiteOptions): Promise<Suite> {
  const limit = { megabytes: options.maxMegabytes, advice: "Raise limits.suiteMegabytes in metamend.yaml." };
  const records = await readRecords(path, { listKey: "questions", headerNames: ["question"] }, limit);
  return fromRecords(path, records, options);
}

/** A suite that a program gives as a list. An error names a question by its place in it. */
export function suiteOf(items: readonly unknown[], maxQuestions: number): Suite {
  const path = "questions";
  // A file's whole numbers are read as such, and compared exactly.
  const exact = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(exact) : Number.isSafeInteger(value) ? BigInt(Number(value)) : value;
  const records = items.map((item, i): FileRecord => {
    if (!isRecord(item)) throw fileError(path, i + 1, "expected an item with named fields.");
    const value = Object.entries(item).map(([name, field]) => [name, exact(field) ?? null]);
    return { path, value: Object.fromEntries(value), lineAt: () => i + 1, sourceAt: () => undefined };
  });
  return fromRecords(path, records, { maxQuestions });
}

function fromRecords(path: string, records: readonly FileRecord[], options: Omit<SuiteOptions, "maxMegabytes">): Suite {
  if (records.length === 0) throw fileError(path, null, "the suite has no questions.");
  if (records.length > options.maxQuestions) {
    const problem = `the suite has more than ${count(options.maxQuestions, "question")}. Raise limits.suiteQuestions.`;
    throw fileError(path, null, problem, "limit_exceeded");
  }
  const top = records[0]?.parent && nameFields(records[0].parent, { ...JUDGING, questions: [] });
  const defaults = top ? validate(top, judging, { noun: "field", known: [] }) : {};
  const all = records.map((record, i) => readQuestion(record, i, defaults));
  const chosen = chooseDatabase(path, all, options.db);
  refuseDuplicates(chosen.map(({ question, record }) => ({ id: question.id, record })));
  const ignored = (names: readonly string[], owner: string): string[] => {
    const meant = names.flatMap((name) => likelyMeant(name, Object.keys(JUDGING)) ?? []);
    const hint = meant.length > 0 ? ` Did you mean "${meant[0]}"?` : "";
    const shown = list(names.map((name) => `"${name}"`));
    return names.length > 0 ? [`${path}: ignored ${shown}, which ${owner} does not have.${hint}`] : [];
  };
  return {
    questions: chosen.map(({ question }) => question),
    otherIds: new Set(all.filter(({ db }) => db !== chosen[0]?.db).map(({ question }) => question.id)),
    notes: [
      ...ignored(top?.others ?? [], "a suite"),
      ...ignored(unique(all.flatMap(({ others }) => others)), "a question"),
    ],
  };
}

interface ReadQuestion {
  readonly question: Question;
  readonly db: string | undefined;
  readonly record: FileRecord;
  readonly others: readonly string[];
}

function readQuestion(given: FileRecord, index: number, defaults: Judging): ReadQuestion {
  // Spider has the query under "query", and its own parse of it under "sql".
  const parsed = isRecord(given.value.sql) && "query" in given.value;
  const record = nameFields(parsed ? { ...given, value: { ...given.value, sql: null } } : given, {
    ...FIELDS,
    ...JUDGING,
  });
  const others = record.others.filter((name) => !IGNORED.test(name));
  for (const name of others) {
    // A misspelt "holdout" or "sql" would change the result in silence.
    const meant = likelyMeant(
      name,
      Object.keys(FIELDS).filter((field) => field.length > 2),
    );
    if (!meant) continue;
    throw fileError(record.path, given.lineAt([name]), `unknown field "${name}". Did you mean "${meant}"?`);
  }
  const value = { ...record.value, id: idOf(record) };
  const { id, db_id, ...fields } = validate({ ...record, value }, schema, { noun: "field", known: [] });
  if ([fields.sql.length > 0, fields.rows !== null, fields.unanswerable].filter(Boolean).length > 1) {
    throw fileError(record.path, record.lineAt([]), 'give only one of "sql", "rows" and "unanswerable".');
  }
  const sql = "db_name" in given.value ? fields.sql.flatMap(expandDefog) : fields.sql;
  const expected = sql.length > 0 && sql.every(isRefusal) ? { sql: [], unanswerable: true } : { sql };
  return {
    question: newQuestion({ id: id ?? `q${index + 1}`, ...defaults, ...fields, ...expected }),
    db: db_id,
    record,
    others,
  };
}

function chooseDatabase(
  path: string,
  all: readonly ReadQuestion[],
  wanted: string | undefined,
): readonly ReadQuestion[] {
  const names = unique(all.flatMap(({ db }) => db ?? []));
  if (wanted === undefined) {
    if (names.length <= 1) return all;
    throw fileError(
      path,
      null,
      `the suite covers ${names.length} databases. Choose one with --db: ${names.join(", ")}.`,
    );
  }
  const chosen = all.filter(({ db }) => sameName(db ?? "", wanted));
  if (chosen.length > 0) return chosen;
  throw fileError(path, null, `no question has the db_id "${wanted}". It has ${list(names) || "none"}.`);
}

export function refuseDuplicates(items: readonly { readonly id: string; readonly record: FileRecord }[]): void {
  const seen = new Map<string, FileRecord>();
  for (const { id, record } of items) {
    const first = seen.get(id);
    if (first) {
      const problem = `duplicate id "${id}". It is first used on line ${first.lineAt(["id"])}.`;
      throw fileError(record.path, record.lineAt(["id"]), problem, "duplicate_id");
    }
    seen.set(id, record);
  }
}
