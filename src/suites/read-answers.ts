import { z } from "zod";
import { count, oneLine, shorten } from "../core/prose.js";
import { fieldKey } from "../io/csv-table.js";
import { validate } from "../io/data-file.js";
import { type FileRecord, nameFields, readRecords } from "../io/records.js";
import { fileError } from "../io/text-file.js";
import { idOf, text } from "./fields.js";
import { isCounter, wordingOf } from "./identity.js";
import { type Address, pairAnswers } from "./pair-answers.js";
import { QUESTION_NAMES, type Suite, suiteLimit } from "./read-suite.js";

const FIELDS = { id: ["question_id"], question: QUESTION_NAMES, sql: ["query", "predicted_sql"] };
const schema = z.object({
  id: text.optional(),
  question: text.optional().catch(undefined),
  sql: z.string("expected text").nullable().default(null),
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
  readonly notes: readonly string[];
}

interface GivenAnswer extends Address {
  readonly sql: string | null;
  /** As the file has it, and under the fields' own names. */
  readonly given: FileRecord;
  readonly record: FileRecord;
}

/** SQL that was made elsewhere, for the questions of one suite. */
export async function readAnswers(
  path: string,
  { questions, listed, unnamed }: Omit<Suite, "notes">,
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
  const answers = records.map((given) => readAnswer(path, given));
  const paired = pairAnswers(answers, listed);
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
  return {
    sql: new Map(used.map(([{ sql }, { id }]) => [id, sql])),
    recordOf: new Map(used.map(([{ given }, { id }]) => [id, given])),
    records,
    byCounter,
    notes: strays[0]
      ? [
          `${path}: ignored ${count(strays.length, "answer")} to no question of the suite, such as ${nameOf(strays[0])}.`,
        ]
      : [],
  };
}

function readAnswer(path: string, given: FileRecord): GivenAnswer {
  const record = nameFields(given, FIELDS);
  const sqlKeys = ["sql", ...FIELDS.sql].map(fieldKey);
  if (!/\.([ct]sv|xlsx)$/i.test(path) && !Object.keys(given.value).some((key) => sqlKeys.includes(fieldKey(key))))
    throw fileError(path, record.lineAt([]), '"sql" is missing. To decline a question, give null.');
  const value = { ...record.value, id: idOf(record) };
  const answer = validate({ ...record, value }, schema, { noun: "field", known: [] });
  if (answer.id === undefined && answer.question === undefined)
    throw fileError(record.path, record.lineAt([]), '"id" is missing. An answer needs that, or its "question".');
  return { ...answer, given, record };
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
