import { passShare, type Summary } from "../judge/verdict.js";
import { score, without } from "../reports/score.js";
import type { RunRecord } from "../runs/run.js";
import type { RunOverview } from "../runs/stored/run-index.js";

/** Places are percentages of the plot, so that it stretches and its text does not. */
export interface Chart {
  readonly series: readonly { readonly name: string; readonly mark: string; readonly points: readonly Point[] }[];
  /** Between two runs: how many proposals were applied there. */
  readonly patches: readonly { readonly x: number; readonly count: number }[];
}

interface Point {
  readonly x: number;
  readonly y: number;
  readonly run: string;
  readonly label: string;
}

/** The runs come oldest first. `applied` has the time of each write. */
export function passRateChart(
  runs: readonly { record: RunRecord; overview: RunOverview }[],
  applied: readonly string[],
): Chart {
  const place = (i: number): number => (100 * (i + 0.5)) / (runs.length + 0.25);
  const line = (name: string, mark: string, part: (overview: RunOverview) => Summary): Chart["series"][number] => ({
    name,
    mark,
    points: runs.flatMap(({ record, overview }, i) => {
      const summary = part(overview);
      const share = passShare(summary);
      // An outage is no fall.
      if (share === null || summary.error > 0) return [];
      return { x: place(i), y: 100 - 100 * share, run: record.id, label: `${name}: ${score(summary)}` };
    }),
  });
  const patches = runs.map(({ record }, i) => ({
    x: place(i + 0.5),
    count: applied.filter((at) => at >= record.createdAt && at < (runs[i + 1]?.record.createdAt ?? "9")).length,
  }));
  return {
    series: [
      line("Open to healing", "open", ({ summary, heldOut }) => without(summary, heldOut)),
      line("Held out", "held", ({ heldOut }) => heldOut),
    ].filter(({ points }) => points.length > 0),
    patches: patches.filter(({ count }) => count > 0),
  };
}
