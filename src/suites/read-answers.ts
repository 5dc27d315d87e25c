import { z } from "zod";
import { count } from "../core/prose.js";
import { fieldKey } from "../io/csv-table.js";
import { validate } from "../io/data-file.js";
import { nameFields, readRecords } from "../io/records.js";
import { fileError } from "../io/text-file.js";
import { idOf, text } from "./fields.js";
import { refuseDuplicates, type Suite } from "./read-suite.js";

const FIELDS = { id: ["question_id"], sql: ["query", "predicted_sql"] };
const schema = z.object({ id: text, sql: z.string("expected text").nullable().default(null) });

export interface Answers {
  /** By question id. Null is a question that the agent declined. */
  readonly sql: ReadonlyMap<string, string | null>;
  readonly notes: readonly string[];
}

/** SQL that was made elsewhere, for the questions of one suite. */
export async function readAnswers(path: string, suite: Suite, maxMegabytes: number): Promise<Answers> {
  const limit = { megabytes: maxMegabytes, advice: "Raise limits.suiteMegabytes in metamend.yaml." };
  const records = await readRecords(path, { listKey: "answers", headerNames: ["sql", ...FIELDS.sql] }, limit);
  const sqlKeys = ["sql", ...FIELDS.sql].map(fieldKey);
  const answers = records.map((given) => {
    const record = nameFields(given, FIELDS);
    if (!/\.([ct]sv|xlsx)$/i.test(path) && !Object.keys(given.value).some((key) => sqlKeys.includes(fieldKey(key)))) {
      throw fileError(path, record.lineAt([]), '"sql" is missing. To decline a question, give null.');
    }
    const value = { ...record.value, id: idOf(record) };
    return { ...validate({ ...record, value }, schema, { noun: "field", known: [] }), record };
  });
  const ids = new Set(suite.questions.map(({ id }) => id));
  const used = answers.filter(({ id }) => ids.has(id));
  refuseDuplicates(used);
  if (used.length === 0) {
    const hint = `The suite's ids look like "${suite.questions[0]?.id}"${answers[0] ? ` and these like "${answers[0].id}"` : ""}`;
    throw fileError(path, null, `no answer has the id of a question. ${hint}.`);
  }
  const strays = answers.filter(({ id }) => !ids.has(id) && !suite.otherIds.has(id));
  const notes = [
    strays[0] &&
      `${path}: ignored ${count(strays.length, "answer")} to no question of the suite, such as "${strays[0].id}".`,
  ];
  return {
    sql: new Map(used.map(({ id, sql }) => [id, sql])),
    notes: notes.filter((note) => typeof note === "string"),
  };
}
