import { raiseLimit } from "../core/errors.js";
import { count } from "../core/prose.js";
import { fileError } from "../io/files/file-error.js";
import type { SizeLimit } from "../io/files/text-file.js";
import type { ItemLimit } from "../io/formats/bounds.js";
import { fieldKey } from "../io/formats/csv-table.js";
import type { FileRecord } from "../io/formats/records.js";

// What suites, answers and logs have in common.

export const DB_NAMES = ["db_name", "database"];
export const QUESTION_NAMES = ["question_text", "nl_question", "natural_language_question", "user_question"];

export function suiteLimit(megabytes: number): SizeLimit {
  return { megabytes, advice: raiseLimit("suiteMegabytes", "Split it") };
}

export function questionLimit(most: number, opening = "the suite has", noun = "question"): ItemLimit {
  const problem = `${opening} more than ${count(most, noun)}.`;
  return {
    count: most,
    problem,
    step: { ...raiseLimit("suiteQuestions", "Split it"), sentence: "Raise limits.suiteQuestions." },
  };
}

/** `fields` gives each field's other names. */
export function isFieldOf(fields: Readonly<Record<string, readonly string[]>>, name: string): boolean {
  return Object.entries(fields).flat(2).map(fieldKey).includes(fieldKey(name));
}

/** Refuses the second item of a name, such as `id "7"`, unless it may come again. `at` is the part whose line is given. */
export function refuseDuplicates(
  items: readonly { readonly name: string; readonly record: FileRecord; readonly mayRepeat?: boolean }[],
  at: readonly string[] = [],
): void {
  const seen = new Map<string, FileRecord>();
  for (const { name, record, mayRepeat } of items) {
    const first = seen.get(name);
    if (first && !mayRepeat) {
      const problem = `duplicate ${name}. It is first used on line ${first.lineAt(at)}.`;
      throw fileError(record.path, record.lineAt(at), problem, "duplicate_id");
    }
    seen.set(name, first ?? record);
  }
}
