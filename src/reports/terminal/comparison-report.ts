import { count } from "../../core/prose.js";
import { shown } from "../../judge/verdict.js";
import { type ComparedQuestion, type Comparison, MOVEMENTS, type Moves } from "../../runs/score/comparison.js";
import type { Gate } from "../../runs/score/gates.js";
import { provenanceLine, rateLine } from "../score.js";
import { renderChange } from "./diff.js";
import { blocks, type Layout, lines } from "./layout.js";

const QUESTIONS_SHOWN = 50;
const CHANGES_SHOWN = 10;

/** Such as "2 broken, 5 fixed, 0 flaky, 23 unchanged". */
function movementLine({ summary }: Moves): string {
  return MOVEMENTS.filter((name, i) => i < 4 || summary[name] > 0)
    .map((name) => `${summary[name].toLocaleString("en-US")} ${name}`)
    .join(", ");
}

function noiseLine({ difference }: Moves): string {
  if (!difference) return "No question was judged in both runs.";
  const { points, pValue, significant } = difference;
  const of = `the ${count(difference.of, "question")} that the earlier run judged and the later one tried`;
  if (points === 0) return `The pass rate is the same, on ${of}.`;
  const size = Math.abs(points).toLocaleString(
    "en-US",
    Math.abs(points) < 1 ? { maximumSignificantDigits: 1 } : { maximumFractionDigits: 1 },
  );
  const chance = pValue < 0.001 ? "p < 0.001" : `p = ${Number(pValue.toFixed(3))}`;
  return `The pass rate is ${points > 0 ? "up" : "down"} ${size} points, on ${of}. That ${significant ? "is more than" : "could be"} noise (${chance}).`;
}

interface Headline {
  /** Null where it is of all questions, since none is held out. */
  readonly label: string | null;
  readonly moves: string;
  readonly noise: string;
}

/** What a comparison leads with. Held-out questions are never counted in with the others. */
export function headlines({ apart, ...all }: Pick<Comparison, "apart" | keyof Moves>): Headline[] {
  const of = (label: string | null, moves: Moves): Headline[] =>
    label === null || MOVEMENTS.some((name) => moves.summary[name] > 0)
      ? [{ label, moves: movementLine(moves), noise: noiseLine(moves) }]
      : [];
  return apart ? [...of("Open to healing", apart.open), ...of("Held out", apart.heldOut)] : of(null, all);
}

export function catalogLine(
  { catalogChanges: changes }: Pick<Comparison, "catalogChanges">,
  inAll = changes?.length ?? 0,
): string {
  if (changes === null)
    return "What changed in the catalog is not known: this project has no copy of what one run read.";
  return changes.length === 0 ? "Both runs read the same catalog." : `The catalog has ${count(inAll, "change")}.`;
}

/** Such as "pass to fail", or with repeats "5 of 5 to 2 of 5". */
export function shift({ before, after }: ComparedQuestion): string {
  const repeats = Math.max(before?.tries ?? 0, after?.tries ?? 0) > 1;
  return [before, after]
    .filter((side) => side !== null)
    .map((side) => (repeats && side.tries > 0 ? `${side.passed} of ${side.tries}` : shown({ ...side, checked: true })))
    .join(" to ");
}

/** The questions worth a line, the broken ones first. Those that one run lacks, or that neither judged, are only counted. */
export function moved({ questions }: Comparison): ComparedQuestion[] {
  return (["broken", "fixed", "flaky", "skipped"] as const).flatMap((name) =>
    questions.filter(({ outcome, before, after }) => outcome === name && (before?.tries || after?.tries)),
  );
}

export function renderComparison(comparison: Comparison, layout: Layout): string {
  const { before, after, catalogChanges } = comparison;
  const { color } = layout;
  const all = moved(comparison);
  const rows = all
    .slice(0, QUESTIONS_SHOWN)
    .map((item) => [
      (item.outcome === "broken" ? color.red : item.outcome === "fixed" ? color.green : color.yellow)(item.outcome),
      item.id,
      shift(item),
      lines(
        item.question +
          (item.holdout ? color.dim(" (held out)") : "") +
          (item.contextChanged ? color.dim(" (its context changed)") : ""),
        item.outcome !== "fixed" && item.after?.verdict !== "pass" && color.dim(item.reason),
      ),
    ]);
  const more = (listed: number, of: number): string | false =>
    of > listed && color.dim(`  and ${of - listed} more. --json has them all.`);
  const side = (own: Comparison["before"]): string =>
    lines(`${own.id}, ${provenanceLine(own)}`, own.passRate && rateLine(own.passRate, "question"));
  const changes = catalogChanges ?? [];
  return blocks(
    lines(
      layout.heading("Comparison"),
      layout.fields([
        ["Before", side(before)],
        ["After", side(after)],
        ...headlines(comparison).flatMap(({ label, moves, noise }): [string, string][] => [
          [label ?? "Questions", moves],
          ["Difference", noise],
        ]),
        ["Catalog", catalogLine(comparison)],
      ]),
    ),
    rows.length > 0 && lines(layout.list(rows), more(rows.length, all.length)),
    changes.length > 0 &&
      lines(
        layout.heading("Changes in the catalog"),
        ...changes.slice(0, CHANGES_SHOWN).map((change) => renderChange(change, layout)),
        more(CHANGES_SHOWN, changes.length),
      ),
  );
}

export function renderGates(gates: readonly Gate[], layout: Layout): string {
  const rows = gates.map(({ name, met, reason }) => [
    met ? layout.color.green("met") : layout.color.red("not met"),
    name,
    reason,
  ]);
  return layout.section("Gates", rows);
}
