/** One of several things that a question asks the same about: a code, a marker, a key. */
export interface FormRow {
  /** What its answer is given under: the value or the key itself. */
  readonly id: string;
  readonly label: string;
  /** How many of the table's rows have it, and their first and last day. */
  readonly count?: number | undefined;
  readonly days?: readonly [string, string] | undefined;
  /** Set where it is not asked about. `inCatalog`: the catalog has it. Otherwise only a draft does. */
  readonly known?: { readonly meaning: string; readonly inCatalog: boolean } | undefined;
}

/** One short answer: a few words, a day, or one of some choices. */
export interface FormBox {
  readonly id: string;
  readonly label: string;
  readonly hint?: string;
  readonly isDay?: true;
  readonly choices?: readonly { readonly value: string; readonly label: string }[];
}

/** The shape of a question for an owner. Any part may be left empty, and free words are always taken too. */
export interface AnswerForm {
  /** `headings` stand above the rows' labels and above their boxes. */
  readonly list?: { readonly headings: readonly [string, string]; readonly rows: readonly FormRow[] };
  readonly boxes?: readonly FormBox[];
  /** The sentence that a yes stands for. */
  readonly confirms?: string;
}

/** What was filled in, by the id of its row or box. None is empty, and each is one line with no full stop. */
export type Answers = ReadonlyMap<string, string>;

/** The rows and boxes that take an answer, in the order of the form. */
export function blanksOf({ list, boxes = [] }: AnswerForm): FormBox[] {
  return [...(list?.rows ?? []).flatMap(({ id, label, known }) => (known ? [] : { id, label })), ...boxes];
}

/** The id of the box that takes a yes or a no. */
export const CONFIRM = "so";

/** Asks whether a sentence is true. With no `yes`, there is no sentence to agree to. */
export function confirmationOf(
  confirms: string,
  { label, yes, no }: { label: string; yes: string | null; no: string } = {
    label: "Is it so?",
    yes: "Yes, that is right",
    no: "No, it is not",
  },
): AnswerForm {
  const choices = [...(yes === null ? [] : [{ value: "yes", label: yes }]), { value: "no", label: no }];
  return { confirms, boxes: [{ id: CONFIRM, label, choices }] };
}

export function sentences(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** As it can stand between double quotes. */
export function asPhrase(words: string): string {
  return words.replace(/["“”]/g, "");
}
