import { z } from "zod";
import { sameName } from "../core/names.js";
import { count, oneLine, shorten } from "../core/prose.js";
import { fileError } from "../io/files/file-error.js";
import { fieldKey } from "../io/formats/csv-table.js";
import { validate } from "../io/formats/data-file.js";
import { type FileRecord, nameFields, readRecords } from "../io/formats/records.js";
import { flag, idOf, text } from "./fields.js";
import { isCounter, wordingOf } from "./identity.js";
import { namesOf } from "./import/field-names.js";
import { type Address, pairAnswers } from "./pair-answers.js";
import type { Question } from "./question.js";
import type { Suite } from "./read-suite.js";
import { DB_NAMES, isFieldOf, QUESTION_NAMES, questionLimit, refuseDuplicates, suiteLimit } from "./suite-file.js";

const FIELDS = {
  id: ["question_id"],
  question: QUESTION_NAMES,
  sql: ["query", "predicted_sql"],
  clarify: [],
  declined: [],
  error: [],
  db_id: DB_NAMES,
};
const schema = z.object({
  id: text.optional(),
  question: text.optional().catch(undefined),
  sql: z.string("expected text").default(""),
  clarify: text.optional().catch(undefined),
  declined: flag.default(false),
  db_id: z.coerce.string().trim().optional(),
});

/** The way out, wherever an id that only counts may have passed to another question. */
export const NAME_THE_QUESTIONS = 'Give each answer its "question", or make the answers again.';

export interface Answers {
  /** By question id. Null is a question that the agent declined. */
  readonly sql: ReadonlyMap<string, string | null>;
  /** By question id: what the agent asked back. Its `sql` is then null. */
  readonly clarify: ReadonlyMap<string, string>;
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
  readonly clarify: string | undefined;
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
  const format = {
    listKey: "answers",
    headerNames: ["sql", "clarify", ...FIELDS.sql],
    isRead: (name: string) => isFieldOf(FIELDS, name),
    items: questionLimit(limits.suiteQuestions, "the file has", "answer"),
  };
  const records = await readRecords(path, format, suiteLimit(limits.suiteMegabytes));
  const wordsField = fieldWithWords(records, listed);
  const all = records.map((given) => readAnswer(path, given, wordsField));
  const answers = all.filter((answer) => db === undefined || sameName(answer.db ?? db, db));
  if (all[0] && answers.length === 0)
    throw fileError(path, null, `no answer is for the database "${db}". The first is for "${all[0].db}".`);
  const anyDb = answers.filter((answer) => answer.db === undefined);
  const thisDb = answers.filter((answer) => answer.db !== undefined);
  const paired = new Map([...pairAnswers(anyDb, listed), ...pairAnswers(thisDb, questions)]);
  const chosen = new Set(questions);
  const used = [...paired].filter(([, question]) => chosen.has(question));
  const strays = answers.filter((answer) => !paired.has(answer));
  // Of two answers to one question, neither can be preferred.
  refuseDuplicates(used.map(([{ record }, { id }]) => ({ name: `id "${id}"`, record })));
  const wording = ({ question = "" }: Address): string => `question "${wordingOf(question)}"`;
  const nameless = answers.filter(({ id }) => id === undefined);
  refuseDuplicates(nameless.map((one) => ({ name: wording(one), record: one.record, mayRepeat: paired.has(one) })));
  if (used.length === 0) throw fileError(path, null, whyNone(answers[0], questions[0]?.id));

  const byCounter = new Set(
    used.flatMap(([{ question }, { id }]) => (question === undefined && isCounter(id) ? id : [])),
  );
  const numbers = strays.filter(({ id = "", question }) => question === undefined && isCounter(id));
  const moved = ({ id, record }: GivenAnswer, why: string): Error =>
    fileError(record.path, record.lineAt(["id"]), `the suite has no "${id}"${why} ${NAME_THE_QUESTIONS}`);
  const beyond = numbers.find(({ id = "" }) => /^q\d+$/.test(id));
  if (beyond && [...byCounter].some((id) => unnamed.has(id)))
    throw moved(beyond, ". Its ids are places in the file, so these answers were made for another list of questions.");
  // A number that the suite lacks, beside one of its own that got no answer, is how a count from 0 meets a count from 1.
  const taken = new Set(paired.values());
  const lacking = questions.find((question) => isCounter(question.id) && !taken.has(question));
  if (numbers[0] && lacking && byCounter.size > 0 && !isPart)
    throw moved(numbers[0], `, and its "${lacking.id}" has no answer, so the two files may be numbered differently.`);
  const answered = used.filter(([{ sql }]) => sql !== undefined);
  const blanks = used.flatMap(([{ sql, record }]) => (sql === undefined ? record : []));
  const notes = [
    strays[0] &&
      `${path}: ignored ${count(strays.length, "answer")} to no question of the suite, such as ${nameOf(strays[0])}.`,
    blanks[0] &&
      `${blanks[0].path}:${blanks[0].lineAt([])}: no SQL, so no answer, for ${count(blanks.length, "question")}. If the agent declined, give "declined" as true.`,
  ];
  return {
    sql: new Map(answered.map(([{ sql = null }, { id }]) => [id, sql])),
    clarify: new Map(answered.flatMap(([{ clarify }, { id }]) => (clarify ? [[id, clarify]] : []))),
    recordOf: new Map(answered.map(([{ given }, { id }]) => [id, given])),
    records,
    byCounter,
    namesDb: all.some((answer) => answer.db !== undefined),
    notes: notes.filter((note) => note !== undefined),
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
  const { sql, clarify, declined, db_id, ...address } = validate({ ...record, value }, schema);
  const sqlKeys = ["sql", ...sqlNames].map(fieldKey);
  const written = Object.keys(given.value).filter((key) => sqlKeys.includes(fieldKey(key)));
  if (!given.header && !declined && !clarify && written.length === 0)
    throw fileError(path, record.lineAt([]), '"sql" is missing. To decline a question, give null.');
  if (address.id === undefined && address.question === undefined)
    throw fileError(record.path, record.lineAt([]), '"id" is missing. An answer needs that, or its "question".');
  // A blank is what a crash or a timeout leaves, so a decline must be said. YAML reads a blank as null.
  const isNull = written.some((key) => given.value[key] === null && given.sourceAt([key]) !== "");
  const declines = (declined || isNull || clarify) && !record.value.error;
  const said = sql.trim() !== "" ? { sql, clarify: undefined } : { sql: declines ? null : undefined, clarify };
  return { ...address, ...said, db: db_id, given, record };
}

function nameOf({ id, question }: Address): string {
  return `"${question === undefined ? id : shorten(oneLine(question), 100)}"`;
}

function whyNone(first: GivenAnswer | undefined, id: string | undefined): string {
  if (first?.question !== undefined)
    return `no answer has the words of a question. The first has ${nameOf(first)}. To go by their ids, take out "question".`;
  return `no answer has the id of a question. The suite's ids look like "${id}"${first ? ` and these like "${first.id}"` : ""}.`;
}
