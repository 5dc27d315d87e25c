import { z } from "zod";
import { sameName } from "../core/names.js";
import { count, oneLine, shorten } from "../core/prose.js";
import { fileError } from "../io/files/text-file.js";
import { fieldKey } from "../io/formats/csv-table.js";
import { validate } from "../io/formats/data-file.js";
import { type FileRecord, nameFields, readRecords } from "../io/formats/records.js";
import { flag, idOf, text } from "./fields.js";
import { isCounter, wordingOf } from "./identity.js";
import { namesOf } from "./import/field-names.js";
import { type Address, pairAnswers } from "./pair-answers.js";
import type { Question } from "./question.js";
import { DB_NAMES, QUESTION_NAMES, type Suite, suiteLimit } from "./read-suite.js";

const FIELDS = {
  id: ["question_id"],
  question: QUESTION_NAMES,
  sql: ["query", "predicted_sql"],
  declined: [],
  error: [],
  db_id: DB_NAMES,
};
const schema = z.object({
  id: text.optional(),
  question: text.optional().catch(undefined),
  sql: z.string("expected text").default(""),
  declined: flag.default(false),
  db_id: z.coerce.string().trim().optional(),
});

/** The way out, wherever an id that only counts may have passed to another question. */
export const NAME_THE_QUESTIONS = 'Give each answer its "question", or make the answers again.';

export interface Answers {
  /** By question id. Null is a question that the agent declined. */
  readonly sql: ReadonlyMap<string, string | null>;
  /** By question id: where its answer stands, with whatever else was said there. */
  readonly recordOf: ReadonlyMap<string, FileRecord>;
  /** All of the file's, also those that answer none of these questions. */
  readonly records: readonly FileRecord[];
  /** The questions that got their answer only by an id that counts. */
  readonly byCounter: ReadonlySet<string>;
  /** Whether any answer says which database it is for. */
  readonly namesDb: boolean;
  readonly notes: readonly string[];
}

/** The questions that a file answers. */
interface Asked extends Omit<Suite, "notes"> {
  /** They may be only a part of their suite, so that a spare answer shows nothing. */
  readonly isPart?: boolean;
}

interface GivenAnswer extends Address {
  /** Null declines. Undefined is no answer at all. */
  readonly sql: string | null | undefined;
  readonly db: string | undefined;
  /** As the file has it, and under the fields' own names. */
  readonly given: FileRecord;
  readonly record: FileRecord;
}

/** SQL that was made elsewhere, for the questions of one suite. */
export async function readAnswers(
  path: string,
  { questions, listed, unnamed, db, isPart }: Asked,
  limits: { readonly suiteMegabytes: number; readonly suiteQuestions: number },
): Promise<Answers> {
  const most = limits.suiteQuestions;
  const read = Object.entries(FIELDS).flat(2).map(fieldKey);
  const format = {
    listKey: "answers",
    headerNames: ["sql", ...FIELDS.sql],
    isRead: (name: string) => read.includes(fieldKey(name)),
    items: { count: most, problem: `the file has more than ${count(most, "answer")}. Raise limits.suiteQuestions.` },
  };
  const records = await readRecords(path, format, suiteLimit(limits.suiteMegabytes));
  const wordsField = fieldWithWords(records, listed);
  const all = records.map((given) => readAnswer(path, given, wordsField));
  const answers = all.filter((answer) => db === undefined || sameName(answer.db ?? db, db));
  if (all[0] && answers.length === 0)
    throw fileError(path, null, `no answer is for the database "${db}". The first is for "${all[0].db}".`);
  const paired = new Map([
    ...pairAnswers(
      answers.filter((answer) => answer.db === undefined),
      listed,
    ),
    ...pairAnswers(
      answers.filter((answer) => answer.db !== undefined),
      questions,
    ),
  ]);
  const chosen = new Set(questions);
  const used = [...paired].filter(([, question]) => chosen.has(question));
  const strays = answers.filter((answer) => !paired.has(answer));
  refuseSecond(used.map(([answer, { id }]) => [answer, `id "${id}"`]));
  const nameless = answers.filter(({ id }) => id === undefined);
  refuseSecond(
    nameless.map((answer) => [answer, `question "${wordingOf(answer.question ?? "")}"`]),
    (answer) => !paired.has(answer),
  );
  if (used.length === 0) throw fileError(path, null, whyNone(answers[0], questions[0]?.id));

  const byCounter = new Set(
    used.flatMap(([{ question }, { id }]) => (question === undefined && isCounter(id) ? id : [])),
  );
  const beyond = strays.find(({ id, question }) => question === undefined && /^q\d+$/.test(id ?? ""));
  if (beyond && [...byCounter].some((id) => unnamed.has(id))) {
    const problem = `the suite has no "${beyond.id}". Its ids are places in the file, so these answers were made for another list of questions.`;
    throw fileError(beyond.record.path, beyond.record.lineAt(["id"]), `${problem} ${NAME_THE_QUESTIONS}`);
  }
  if (byCounter.size > 0 && !isPart) refuseShifted(strays, questions, new Set(paired.values()));
  const answered = used.filter(([{ sql }]) => sql !== undefined);
  const blanks = used.flatMap(([{ sql, record }]) => (sql === undefined ? record : []));
  return {
    sql: new Map(answered.map(([{ sql = null }, { id }]) => [id, sql])),
    recordOf: new Map(answered.map(([{ given }, { id }]) => [id, given])),
    records,
    byCounter,
    namesDb: all.some((answer) => answer.db !== undefined),
    notes: [
      ...strays
        .slice(0, 1)
        .map(
          (first) =>
            `${path}: ignored ${count(strays.length, "answer")} to no question of the suite, such as ${nameOf(first)}.`,
        ),
      ...blanks
        .slice(0, 1)
        .map(
          (first) =>
            `${first.path}:${first.lineAt([])}: no SQL, so no answer, for ${count(blanks.length, "question")}. If the agent declined, give "declined" as true.`,
        ),
    ],
  };
}

/** A field such as `prompt` may hold a whole prompt or a reply, so it is the question only in a file where it has a question's words. */
function fieldWithWords(records: readonly FileRecord[], questions: readonly Question[]): string | undefined {
  const names = namesOf("question").filter((name) => name !== "question");
  const given = names.flatMap((name) =>
    records.flatMap((record) => {
      const words = nameFields(record, { [name]: [] }).value[name];
      return typeof words === "string" ? { name, words } : [];
    }),
  );
  if (given.length === 0) return undefined;
  const wordings = new Set(questions.flatMap(({ question, paraphrases }) => [question, ...paraphrases].map(wordingOf)));
  return given.find(({ words }) => wordings.has(wordingOf(words)))?.name;
}

function readAnswer(path: string, given: FileRecord, wordsField: string | undefined): GivenAnswer {
  const sqlNames = FIELDS.sql.filter((name) => name !== wordsField);
  const question = wordsField === undefined ? FIELDS.question : [...FIELDS.question, wordsField];
  const record = nameFields(given, { ...FIELDS, question, sql: sqlNames });
  const value = { ...record.value, id: idOf(record) };
  const { sql, declined, db_id, ...address } = validate({ ...record, value }, schema, { noun: "field", known: [] });
  const sqlKeys = ["sql", ...sqlNames].map(fieldKey);
  const written = Object.keys(given.value).filter((key) => sqlKeys.includes(fieldKey(key)));
  if (!given.header && !declined && written.length === 0)
    throw fileError(path, record.lineAt([]), '"sql" is missing. To decline a question, give null.');
  if (address.id === undefined && address.question === undefined)
    throw fileError(record.path, record.lineAt([]), '"id" is missing. An answer needs that, or its "question".');
  // A blank is what a crash or a timeout leaves, so a decline must be said. YAML reads a blank as null.
  const isNull = written.some((key) => given.value[key] === null && given.sourceAt([key]) !== "");
  const declines = (declined || isNull) && !record.value.error;
  return { ...address, sql: sql.trim() !== "" ? sql : declines ? null : undefined, db: db_id, given, record };
}

/** A number that the suite lacks, beside one of its own that got no answer, is how a count from 0 meets a count from 1. */
function refuseShifted(
  strays: readonly GivenAnswer[],
  questions: readonly Question[],
  answered: ReadonlySet<Question>,
): void {
  const spare = strays.find(({ id, question }) => question === undefined && isCounter(id ?? ""));
  const lacking = questions.find((question) => isCounter(question.id) && !answered.has(question));
  if (!spare || !lacking) return;
  const problem = `the suite has no "${spare.id}", and its "${lacking.id}" has no answer, so the two files may be numbered differently.`;
  throw fileError(spare.record.path, spare.record.lineAt(["id"]), `${problem} ${NAME_THE_QUESTIONS}`);
}

/** Of two answers to one question, neither can be preferred. */
function refuseSecond(
  named: readonly (readonly [GivenAnswer, string])[],
  isSpare: (answer: GivenAnswer) => boolean = () => true,
): void {
  const seen = new Map<string, FileRecord>();
  for (const [answer, name] of named) {
    const first = seen.get(name);
    if (first && isSpare(answer)) {
      const problem = `duplicate ${name}. It is first used on line ${first.lineAt([])}.`;
      throw fileError(answer.record.path, answer.record.lineAt([]), problem, "duplicate_id");
    }
    seen.set(name, first ?? answer.record);
  }
}

function nameOf({ id, question }: Address): string {
  return `"${question === undefined ? id : shorten(oneLine(question), 100)}"`;
}

function whyNone(first: GivenAnswer | undefined, id: string | undefined): string {
  if (first?.question !== undefined)
    return `no answer has the words of a question. The first has ${nameOf(first)}. To go by their ids, take out "question".`;
  return `no answer has the id of a question. The suite's ids look like "${id}"${first ? ` and these like "${first.id}"` : ""}.`;
}
