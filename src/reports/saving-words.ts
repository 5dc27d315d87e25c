import { count } from "../core/prose.js";
import type { Lookups } from "../core/subject.js";
import type { Proof, Saving, Trial } from "../proposals/outcomes.js";

/** Such as `looked this up in 7 questions, 9 steps`. */
export function lookupCost({ questions, steps }: { questions: Lookups["questions"] | number; steps: number }): string {
  const asked = typeof questions === "number" ? questions : questions.length;
  return `looked this up in ${count(asked, "question")}, ${count(steps, "step")}`;
}

function efforts({ before, after }: Saving, [then, now]: readonly [string, string]): string {
  const [first, second] = [before, after].map(
    ({ steps, tokens }) => `${count(steps, "step")}${tokens === null ? "" : ` and ${count(tokens, "token")}`}`,
  );
  return `${first} ${then}, and ${second} ${now}`;
}

/** What the trial of a gap behind a pass found. */
export function trialSaving({ outcome, after, saving }: Trial): string | undefined {
  if (!saving || after.tries === 0) return undefined;
  const wrong = after.tries - after.passed;
  const verdict = {
    effective: "It saves steps, and every answer was still right.",
    inconclusive: "That is too little to rule out luck.",
    ineffective: wrong > 0 ? "" : "It saves nothing, so the catalog may not need it.",
    harmful: "",
  }[outcome];
  return [
    saving.answers > 0 &&
      `${count(saving.answers, "right answer")} took ${efforts(saving, ["without it", "with it"])}.`,
    wrong > 0 && `With it, ${wrong} of ${count(after.tries, "answer")} ${wrong > 1 ? "were" : "was"} wrong.`,
    verdict,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What its proof found. The live catalog may have other new text too, so this credits the catalog and not the proposal. */
export function proofSaving({ saving, results }: Proof): string | undefined {
  if (!saving) return undefined;
  const lead = `${results.length > 1 ? "These questions" : "This question"} passed before, so nothing was fixed.`;
  if (saving.answers === 0) return lead;
  const saved = saving.before.steps - saving.after.steps;
  const took = `${count(saving.answers, "right answer")} took ${efforts(saving, ["in the run", "on the live catalog"])}`;
  return `${lead} ${took}: ${saved > 0 ? count(saved, "step") : "no step"} saved.`;
}
