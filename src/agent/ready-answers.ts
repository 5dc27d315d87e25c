import { z } from "zod";
import { count } from "../core/prose.js";
import { fieldKey } from "../io/formats/csv-table.js";
import { type FileRecord, nameFields } from "../io/formats/records.js";
import { inline } from "../suites/fields.js";
import type { Answers } from "../suites/read-answers.js";
import type { Answer } from "./agent.js";
import type { ReadyAnswers } from "./answers-agent.js";
import { replyFields } from "./reply-fields.js";
import { type AgentStep, stepsField } from "./steps.js";

/** A spreadsheet cuts a longer text to this, and a part of a context would make facts look unseen. */
const FULL_CELL = 32_767;

/** One of the fields that an answer may have beside its SQL. */
interface Field<T> {
  readonly name: string;
  readonly schema: z.ZodType<T>;
  readonly expected: string;
  /** From the way that a file spells it to the way that a reply does. */
  spell(value: unknown, inTable: boolean): unknown;
  /** Why this value shows that the file means something else by the field's name. */
  otherMeaning?(value: unknown, header: readonly string[] | undefined): string | undefined;
}

const CONFIDENCE: Field<number | null> = {
  name: "confidence",
  schema: replyFields.shape.confidence,
  expected: "a number from 0 to 1, or a percentage such as 85%",
  spell(value) {
    if (typeof value === "bigint") return Number(value);
    const [, digits, percent] =
      (typeof value === "string" && /^(-?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)\s*(%)?$/i.exec(value.trim())) || [];
    if (digits === undefined) return value;
    const number = Number(digits.replace(",", "."));
    return percent ? Number((number / 100).toPrecision(15)) : number;
  },
  // On a scale of 1 to 5, a 1 would pass for certainty.
  otherMeaning: (value) =>
    typeof value === "number" && (value < 0 || value > 1)
      ? `${value} is not on a scale from 0 to 1. Write 85 of 100 as 0.85 or 85%`
      : undefined,
};

const ASSUMPTIONS: Field<string[]> = {
  name: "assumptions",
  schema: replyFields.shape.assumptions,
  expected: "text, or a list of texts",
  spell(value, inTable) {
    if (!inTable || typeof value !== "string") return value;
    const listed = inline(value);
    return Array.isArray(listed) && listed.every((item) => typeof item === "string") ? listed : value.split("\n");
  },
};

const CONTEXT: Field<string | undefined> = {
  name: "context",
  schema: replyFields.shape.context,
  expected: "text, and all of it: a spreadsheet cuts a cell at 32,767 characters",
  spell: (value, inTable) => (inTable && String(value).length === FULL_CELL ? { cut: true } : value),
  // In a sheet it is as often a person's remark, which the referee would take for all that the agent saw.
  otherMeaning: (_, header) =>
    header && !header.some((name) => fieldKey(name) === "dialect")
      ? 'a table gives the text that the agent saw only beside a "dialect" column, as a file of requests has'
      : undefined,
};

const STEPS: Field<AgentStep[] | undefined> = {
  name: "steps",
  schema: z
    .array(z.record(z.string(), z.unknown()))
    .nullable()
    .transform((given) => stepsField.parse(given)),
  expected: 'a list such as [{"tool": "run_sql", "sql": "SELECT 1"}]',
  spell: (value, inTable) => (inTable && typeof value === "string" ? inline(value) : value),
};

/**
 * Each answer with what its record says beside the SQL. Another program's file may use these names for something
 * else, so a value that does not fit is left out with a note, and never stops the run.
 */
export function readyAnswers({ sql, clarify, recordOf, records, notes }: Answers): {
  answers: ReadyAnswers;
  notes: string[];
} {
  const confidence = readField(CONFIDENCE, records);
  const assumptions = readField(ASSUMPTIONS, records);
  const context = readField(CONTEXT, records);
  const steps = readField(STEPS, records);
  const answers = [...recordOf].map(([id, record]): [string, Answer] => [
    id,
    {
      sql: sql.get(id) ?? null,
      ...(clarify.has(id) && { clarify: clarify.get(id) }),
      confidence: confidence.values.get(record) ?? null,
      assumptions: assumptions.values.get(record) ?? [],
      steps: steps.values.get(record),
      // Undefined would say that its maker saw the context that is built today.
      context: context.values.get(record) ?? null,
    },
  ]);
  return {
    answers: new Map(answers),
    notes: [...notes, ...[confidence, assumptions, context, steps].flatMap(({ note }) => note ?? [])],
  };
}

/** It goes by all of the file, so that an answer reads the same whichever questions are run. */
function readField<T>(field: Field<T>, records: readonly FileRecord[]): { values: Map<FileRecord, T>; note?: string } {
  const { name } = field;
  const values = new Map<FileRecord, T>();
  const unfit: FileRecord[] = [];
  const ignored = (record: FileRecord): string => `${record.path}:${record.lineAt([name])}: ignored "${name}"`;
  for (const record of records) {
    const { header } = record;
    const named = nameFields(record, { [name]: [] });
    const given = named.value[name];
    if (given === undefined || (typeof given === "string" && given.trim() === "")) continue;
    const value = field.spell(given, header !== undefined);
    const isTwice = (header ?? []).filter((heading) => fieldKey(heading) === name).length > 1;
    const doubt = isTwice ? "the header has it twice" : field.otherMeaning?.(value, header);
    if (doubt) return { values: new Map(), note: `${ignored(named)} in every answer, since ${doubt}.` };
    const parsed = field.schema.safeParse(value);
    if (parsed.success) values.set(record, parsed.data);
    else unfit.push(named);
  }
  if (!unfit[0]) return { values };
  const others = unfit.length > 1 ? ` here and in ${count(unfit.length - 1, "other answer")}` : "";
  return { values, note: `${ignored(unfit[0])}${others}. It must be ${field.expected}.` };
}
