import type { Answer } from "../../agent/agent.js";
import { leftAsking } from "../../agent/ask-back.js";
import { contentStems, mentions } from "../../core/words.js";
import { blame, type Diagnosis, type Gap } from "../../referee/diagnosis.js";

/**
 * What the agent asked is evidence for the gaps that it is about. Where it gave no answer, it lacks all that the
 * expected query has, so only a gap that it asked about and that the data bears out is put down to the catalog.
 */
export function withQuestionsBack(diagnosis: Diagnosis, answer: Answer): Diagnosis {
  if (!answer.askedBack) return diagnosis;
  const [asked, answered] = [answer.askedBack.map(({ clarify }) => clarify), leftAsking(answer) === undefined];
  const about = (gap: Gap): string | undefined =>
    asked.find((text) => namesOf(gap).some((name) => mentions(text, name)));
  const gaps = diagnosis.gaps.flatMap((gap) => {
    const text = about(gap);
    if (!answered && (text === undefined || !gap.supported)) return [];
    return text === undefined ? gap : { ...gap, evidence: [`The agent asked back: "${text}"`, ...gap.evidence] };
  });
  if (answered || diagnosis.fault === "suite") return { ...diagnosis, gaps };
  const [first] = gaps;
  if (first) return { ...diagnosis, reason: first.evidence.at(-1) ?? diagnosis.reason, gaps };
  return blame("asked-back", "The agent asked back, and no rule finds that the catalog lacks what it asked for.");
}

/** A table's name is left out: any question about its rows has that. */
function namesOf({ column, finding }: Gap): string[] {
  if (finding.kind === "owner") return [];
  const meanings = finding.kind === "values" ? finding.needed.map(({ meaning }) => meaning) : [];
  const names = [column, "term" in finding ? finding.term : null, ...meanings];
  return names.flatMap((name) => (name && contentStems(name).length > 0 ? name : []));
}
