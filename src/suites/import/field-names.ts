import { InputError } from "../../core/errors.js";
import { list } from "../../core/prose.js";
import { fieldKey } from "../../io/formats/csv-table.js";

const keys = (names: string): readonly string[] => names.split(" ").map(fieldKey);

/** Each field's names in logs. All of `sure` are read. Only without any is one of the vaguer `other` names taken. */
const FIELDS = {
  question: {
    sure: keys("question user_question nl_question nl_query user_query user_message user_input"),
    other: keys("prompt input utterance message text query"),
  },
  sql: {
    sure: keys("sql generated_sql sql_query predicted_sql bot_sql response_sql generated_query"),
    other: keys("query response output answer content"),
  },
  feedback: {
    sure: keys("thumbs_down thumbs_up feedback user_feedback thumbs vote rating stars helpful liked is_correct"),
    other: keys("correct score user_score"),
  },
  correction: {
    sure: keys("corrected_sql correction correct_sql fixed_sql edited_sql expected_sql corrected_query"),
    other: [],
  },
  time: { sure: keys("timestamp asked_at"), other: keys("time ts start_time created_at date") },
  tags: { sure: keys("tags"), other: [] },
  thread: { sure: keys("conversation_id thread_id chat_id session_id"), other: keys("conversation thread session") },
  turn: { sure: keys("turn turn_index turn_number turn_no"), other: [] },
  reply: {
    sure: keys("clarify clarifying_question bot_response bot_message assistant_message"),
    other: keys("response reply answer output"),
  },
} as const;

export type Field = keyof typeof FIELDS;
export type Chosen = Partial<Record<Field, string>>;
type Certainty = "sure" | "other";

export const FIELD_NAMES = Object.keys(FIELDS) as readonly Field[];

/** Best first, each as `fieldKey` gives it. */
export function namesOf(field: Field, kind?: Certainty): readonly string[] {
  return kind ? FIELDS[field][kind] : [...FIELDS[field].sure, ...FIELDS[field].other];
}

/** A name's place among the field's, or -1. */
export function rankOf(field: Field, name: string, kind?: Certainty): number {
  return namesOf(field, kind).indexOf(fieldKey(name));
}

/** Reads `question=payload.text`. */
export function chooseFields(given: readonly string[]): Chosen {
  return Object.fromEntries(
    given.map((pair) => {
      const [, name = "", path = ""] = /^(\w+)=(.+)$/.exec(pair.trim()) ?? [];
      if (Object.hasOwn(FIELDS, name)) return [name, path];
      throw new InputError("usage", `--field takes NAME=PATH, where NAME is ${list(FIELD_NAMES, "or")}.`);
    }),
  );
}
