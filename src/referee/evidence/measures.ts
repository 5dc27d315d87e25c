import { unique } from "../../core/collections.js";
import { words } from "../../core/words.js";
import { isAggregate } from "../../sql/atoms/canonical.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { columnsOf, descend, isOperation, type Term } from "../../sql/atoms/term.js";
import { type Phrase, withoutLayout } from "../language/phrases.js";

const MEASURE =
  /^(revenues?|sales|income|spend(ing)?|costs?|margins?|profits?|earnings|turnover|bookings|billings|value|volume|yield|rates?|ratio|level|score|index|balance|exposure|arr|mrr|gmv)$/i;
/** Where the question says the aggregate, that is the question's own and no part of a term. */
const SAID: Readonly<Record<string, RegExp>> = {
  sum: /^(total|sum)$/,
  avg: /^(average|mean)$/,
  min: /^(lowest|smallest|minimum)$/,
  max: /^(highest|largest|maximum)$/,
};

/** Whether a phrase names a figure, as "net revenue" does, and not the things that it is about. */
export function namesFigure(question: string, { role, words: own, open }: Phrase): boolean {
  const head = own.at(-1);
  if (!head || role === "counted" || /\b(percent(age)?|share|proportion) of\b/i.test(withoutLayout(question)))
    return false;
  return (
    ((MEASURE.test(head.text) || (head.text === "time" && own.length > 1)) &&
      (role !== undefined || !/^how many/i.test(question))) ||
    (role === "measured" && open.includes(head) && !head.inflected)
  );
}

/** Whether its own unexplained words say so, and not just its place, which "including tax" may have too. */
export function isFigureByName(question: string, phrase: Phrase): boolean {
  return phrase.open.length > 0 && phrase.role !== "counted" && namesFigure(question, { ...phrase, role: undefined });
}

/** What a query works out, in its result or for its order, less the rounding and any aggregate that the question says. */
export function figuresOf(question: string, { outputs, order }: Reading): { whole: Term; essence: Term }[] {
  const said = Object.keys(SAID).filter((name) =>
    words(withoutLayout(question)).some((word) => SAID[name]?.test(word)),
  );
  const strip = (term: Term): Term =>
    isOperation(term, "round", "cast", ...said) && !term.filter && term.args[0] ? strip(term.args[0]) : term;
  return [...outputs.map(({ term }) => term), ...order]
    .filter((term) => descend(term).some((part) => isAggregate(part) || isOperation(part, "+", "-", "*", "/")))
    .map((whole) => ({ whole, essence: strip(whole) }))
    .filter(({ essence }) => columnsOf(essence).length > 0 && essence.kind === "operation");
}

/** The same for queries that only add up the same columns. A filter that they share may belong to that one figure. */
export function figureKey(query: Reading): string | Reading {
  const measured = query.uses.filter(({ role, aggregate }) => role === "value" && aggregate);
  const keys = measured.map(({ column }) => column.key).sort();
  return keys.length > 0 && measured.every(({ aggregate }) => aggregate === "sum") ? unique(keys).join() : query;
}
