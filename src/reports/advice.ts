import type { Cause } from "../referee/diagnosis.js";
import type { Result } from "../runs/attempt/attempt.js";

/** `agent`: its maintainer. `suite`: its keeper. `workspace`: whoever sets it up and starts its runs. */
export type Party = "agent" | "suite" | "workspace";

export interface Advice {
  readonly party: Party;
  readonly step: string;
}

const agent = (step: string): Advice => ({ party: "agent", step });
const suite = (step: string): Advice => ({ party: "suite", step });
const workspace = (step: string): Advice => ({ party: "workspace", step });

const BY_CAUSE: Readonly<Record<Cause, Advice>> = {
  "invalid-sql": agent("Tell the agent the warehouse's dialect, or let it try its SQL before it answers."),
  "not-read-only": agent("Hold the agent to one query that only reads. What it wrote was not run."),
  "too-costly": agent("Have the agent filter or sum up in its query, so that it ends within the limits."),
  "not-declined": agent("Teach the agent to decline where the data has no answer."),
  guessed: agent("Teach the agent to ask back where a question has more than one reading."),
  "ignored-context": agent("Have the agent follow its context. It was given the fact, so more text would not help."),
  "wrong-join": agent("Have the agent join on the keys that its context declares."),
  "dropped-filter": agent("Have the agent keep every condition that the question states."),
  "extra-filter": agent("Have the agent add no condition that the question does not state."),
  "wrong-columns": agent("Have the agent return each thing that the question asks for."),
  "wrong-order": agent("Have the agent sort as the question asks."),
  duplicates: agent("Have the agent check whether a join repeats rows, and whether the question wants each once."),
  "wrong-logic": agent("Compare the two queries, and keep the question as a test of the agent's next version."),
  "expected-fails": suite("Correct the expected query, so that it runs."),
  "live-data": suite("Hold the expected query to fixed dates, or to data that no longer changes."),
  "cut-tie": suite("Break the tie in both the question and its expected query, or take the whole of it."),
  "null-first": suite("Leave NULL out of the expected query's ranking, or sort it last."),
  "numbers-as-text": suite("Cast the text to a number in the expected query."),
  "missing-value": suite("Have the expected query look for a value that the data has."),
  "misspelt-value": suite("Spell the value as the data does."),
  "unasked-columns": suite("Take those columns out of the expected query, or ask for them in the question."),
  "left-out-of-context": agent("Give the context a larger budget, or mend the agent's own retrieval."),
  "catalog-disagrees": suite("Ask the table's owner which is right. Then correct the expected query or the catalog."),
  unanswered: agent("Supply an answer to this question, and run the suite again."),
  "asked-back": suite(
    "Read what it asked. If that is fair, mark the question as ambiguous or give it a clarification. If not, have the agent ask less.",
  ),
  "earlier-turn": agent("See to the earlier turn first, and run the conversation again."),
  declined: agent("Find out why it declined. If it was right to, the question should be marked as unanswerable."),
  withheld: suite("Compare the two queries by eye, since the referee may not look at those values."),
  "not-analysed": suite(
    "Compare the two queries by eye. If the expected one rests on a fact, add that to the catalog.",
  ),
  unexplained: suite(
    "Compare the two queries. If both are fair readings, accept both or reword the question. If the expected one rests on a fact, add that to the catalog.",
  ),
};

const ADD_EXPECTED = "Give the question an expected query";

/** Who should act on a result, and how. Undefined for a checked pass, and for the catalog's fault, whose gaps each have their own. */
export function adviceOn(result: Result): Advice | undefined {
  const { verdict, checked, diagnosis } = result;
  if (result.notAsked) return workspace("Nothing failed. Finish the run, or ask it in a new one.");
  if (verdict === "error")
    return workspace("See that the agent, its model and the warehouse can be reached, and ask it again.");
  if (verdict === "pass")
    return checked ? undefined : suite(`Read the answer. ${ADD_EXPECTED}, so that runs check it.`);
  if (diagnosis?.fault === "catalog") return undefined;
  if (diagnosis && !checked && diagnosis.cause === "unexplained")
    return suite(`${ADD_EXPECTED}. With one, the referee can find the cause by experiment.`);
  if (diagnosis) return BY_CAUSE[diagnosis.cause ?? (diagnosis.fault === "agent" ? "wrong-logic" : "unexplained")];
  if (verdict === "unjudged")
    return result.result?.rowCount === 0
      ? suite("Ask about rows that the data has, or state in the suite's file that no rows are expected.")
      : suite("Narrow the question, so that its whole answer fits within the limit on rows.");
  return result.unconfirmed === null
    ? suite("Leave it as it is. To find what the catalog lacks, add an open question about the same tables.")
    : suite("Check the question and confirm it. The next run then looks for the cause.");
}

/** What is known of why a result is no checked pass, or why nothing is. */
export function findingOf(result: Result): { readonly title: string; readonly text: string } {
  const { verdict, diagnosis, reason, markedWrong } = result;
  const said = (title: string, text: string) => ({ title, text });
  if (diagnosis)
    return said(
      diagnosis.fault === "unknown" ? "The cause is unknown" : `The ${diagnosis.fault}'s fault`,
      diagnosis.reason,
    );
  if (markedWrong) return said("Marked wrong", `${markedWrong.by} said so after the run, whose score stays as it was.`);
  if (result.notAsked) return said("Not asked", reason);
  if (verdict === "error") return said("An outage", "It says nothing about the agent or the catalog.");
  if (result.lookedUp)
    return said(
      "What the agent had to look up",
      "The answer is right, but the catalog could have saved it these steps.",
    );
  if (verdict === "pass")
    return said("Nothing was checked", "The answer may be right or wrong, so it counts as no pass.");
  if (verdict === "unjudged") return said("Nothing can be concluded", "It counts as neither a pass nor a failure.");
  const why =
    result.unconfirmed === null
      ? "It is held out, so that it shows whether fixes from other questions carry over. Nothing is learned from it."
      : "Nobody has confirmed the question, so nothing is learned from it.";
  return said("No cause is looked for", why);
}
