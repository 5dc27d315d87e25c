import { type Claim, kindOf } from "../../claims/claim.js";
import { type AnswerForm, type Answers, blanksOf, CONFIRM, type FormBox, sentences } from "../../claims/form.js";
import { FieldError } from "../../core/errors.js";
import { oneLine, quotedList } from "../../core/prose.js";
import type { Proposal } from "../../proposals/proposal.js";

/** A box takes a phrase. More belongs in the free words. */
export const LONGEST_BOX = 300;

/** What a person filled in. Any part may be missing. */
export interface GivenAnswer {
  /** By the id of a row or a box of the question's form. */
  readonly boxes?: Readonly<Record<string, string>> | undefined;
  /** Free words. */
  readonly text?: string | undefined;
  readonly owner?: string | undefined;
}

export type Answer =
  | { readonly owner: string }
  /** It says that a doubted sentence is not so, and puts nothing in its place. These are the words of that choice. */
  | { readonly denied: string }
  | {
      readonly text: string;
      /** Unset where it is all free words. */
      readonly claims?: readonly Claim[];
      /** The claim that is left to ask about. */
      readonly rest?: Claim | undefined;
    };

/** The name by which an error points at a row or a box. */
export function boxField(id: string): string {
  return `box:${encodeURIComponent(id)}`;
}

/** What was given, as the text and the claims that it stands for. Throws a `FieldError` where it cannot be taken. */
export function readAnswer({ ask, claims }: Pick<Proposal, "ask" | "claims">, given: GivenAnswer): Answer {
  const form = ask?.form ?? {};
  const [answers, words] = [answersIn(form, given.boxes ?? {}), given.text?.replace(/\r\n/g, "\n").trim() ?? ""];
  const takesOwner = (ask?.choices.length ?? 0) > 0;
  if (given.owner && !takesOwner) throw new FieldError("text", "This question does not ask for an owner.");
  if (given.owner && words) throw new FieldError("text", "Choose an owner or write an answer, but not both.");
  if (given.owner) return { owner: given.owner };
  if (answers.size === 0) {
    if (words) return { text: words };
    if (takesOwner) throw new FieldError("owner", "Choose an owner, or answer in your own words.");
    const [first] = blanksOf(form);
    throw first
      ? new FieldError(boxField(first.id), "Answer at least one part, or write in your own words below.")
      : new FieldError("text", "Type your answer.");
  }
  if (form.confirms !== undefined) {
    if (answers.get(CONFIRM) === "yes") return { text: sentences(form.confirms, words), claims };
    const no = form.boxes?.[0]?.choices?.find(({ value }) => value === "no")?.label;
    // Words beside a choice to leave a sentence are a note, and must not take its place.
    return words && ask?.inPlaceOf === undefined ? { text: words, claims: [] } : { denied: sentences(`${no}.`, words) };
  }
  try {
    const answered = claims[0] && kindOf(claims[0]).answered?.(claims[0], answers);
    if (!answered) throw new Error("A question has a form, and no claim that takes its answers.");
    return { text: sentences(answered.text, words), claims: [answered.claim], rest: answered.rest };
  } catch (error) {
    throw error instanceof FieldError ? new FieldError(boxField(error.field), error.problem) : error;
  }
}

function answersIn(form: AnswerForm, boxes: Readonly<Record<string, string>>): Answers {
  const blanks = blanksOf(form);
  const typed = new Map(Object.entries(boxes).filter(([, value]) => value.trim() !== ""));
  const unknown = [...typed.keys()].find((id) => !blanks.some((blank) => blank.id === id));
  if (unknown !== undefined) {
    const known = blanks.length > 0 ? `It has ${quotedList(blanks.map(({ id }) => id))}.` : "It takes only words.";
    throw new FieldError("text", `The question has no box "${unknown}". ${known}`);
  }
  return new Map(blanks.flatMap((box) => (typed.has(box.id) ? [[box.id, checked(box, typed.get(box.id) ?? "")]] : [])));
}

/** As it can stand inside a sentence. */
function checked({ id, choices, isDay }: FormBox, typed: string): string {
  const refuse = (problem: string): FieldError => new FieldError(boxField(id), problem);
  const value = oneLine(typed)
    .replace(/(?<![\s.;,])[\s.;,]+$/, "")
    .replace(/^(An?|The)(?= \p{Ll})/u, (article) => article.toLowerCase());
  if (value.length > LONGEST_BOX)
    throw refuse(`This takes up to ${LONGEST_BOX} characters. Put the rest in your own words below.`);
  if (!/[\p{L}\p{N}]/u.test(value)) throw refuse("This has no words. Leave it empty if you do not know.");
  if (choices && !choices.some((choice) => choice.value === value))
    throw refuse(
      `Choose ${quotedList(
        choices.map((choice) => choice.value),
        "or",
      )}.`,
    );
  if (isDay && new Date(value).toJSON()?.slice(0, 10) !== value) throw refuse("Give a day, in the form 2025-09-22.");
  return value;
}
