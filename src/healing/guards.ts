import { listedValues } from "../catalog/listed-values.js";
import { words } from "../core/words.js";
import type { Finding } from "../referee/diagnosis.js";
import { showLiteral } from "../sql/quote.js";
import type { Question } from "../suites/question.js";

const MAX_LENGTH = 3000;
/** A question this short, such as "Net revenue?", is no more than the name of what is being described. */
const MIN_QUESTION_WORDS = 4;

export interface GuardFacts {
  readonly finding: Finding;
  readonly questions: readonly Question[];
  /** Whether the text holds a personal value. */
  readonly isPersonal: (text: string) => boolean;
}

/** Why this text may not go into the catalog, in words for the model and for the user. Undefined if it may. */
export function objection(text: string, { finding, questions, isPersonal }: GuardFacts): string | undefined {
  const flat = ` ${words(text).join(" ")} `;
  const repeats = (other: string): boolean =>
    words(other).length >= MIN_QUESTION_WORDS && flat.includes(` ${words(other).join(" ")} `);
  if (text.trim() === "") return "it is empty";
  if (text.length > MAX_LENGTH) return `it is longer than ${MAX_LENGTH} characters`;
  if (questions.some(({ question }) => repeats(question)))
    return "it repeats a question, where it should state a fact about the data";
  if (questions.some(({ sql }) => sql.some(repeats)))
    return "it holds a whole query, where it should state a fact about the data";
  if (isPersonal(text)) return "it holds a personal value";
  if (finding.kind !== "values" || finding.values.length < finding.distinct) return undefined;
  const stored = new Set(finding.values.map(({ value }) => value));
  // A warning, as in "'Open', not 'open'", lists nothing.
  const claims = text.replace(/\b(not|never|than) '[^']*'/g, "");
  const invented = listedValues(claims).find(
    ({ value }) =>
      !stored.has(value) && [`'${value}'`, `${value} =`, `${value} means`].some((form) => claims.includes(form)),
  );
  return invented && `it lists ${showLiteral(invented)}, which is not a value of the column`;
}
