import { passShare, type Summary } from "../judge/verdict.js";
import { score, without } from "../reports/score.js";
import { showTime } from "../reports/terminal/run-report.js";
import type { RunRecord } from "../runs/run.js";
import type { RunOverview } from "../runs/stored/run-index.js";
import type { Store } from "../store/store.js";

/** Places are percentages of the plot, so that it stretches and its text does not. */
export interface Chart {
  readonly series: readonly { readonly name: string; readonly mark: string; readonly points: readonly Point[] }[];
  /** Between two runs: how many proposals were applied there, and how many reverted. */
  readonly patches: readonly { readonly x: number; readonly applied: number; readonly reverted: number }[];
  /** Under a few of the runs: the day, or the time where the label before it has that day. */
  readonly dates: readonly { readonly x: number; readonly text: string }[];
}

/** As many as a phone has room for. */
const MAX_DATES = 4;
const DAY = new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric", timeZone: "UTC" });

export interface Write {
  readonly at: string;
  readonly isRevert: boolean;
}

interface Point {
  readonly x: number;
  readonly y: number;
  readonly run: string;
  readonly label: string;
}

/** From the audit log, since a proposal's own status and time are only its latest. */
export async function readWrites(store: Store): Promise<Write[]> {
  const events = await store
    .select("audit", { action: ["applied", "reverted"] })
    .select(["created_at as at", "action", "subject"])
    .execute();
  const written = new Set(events.flatMap(({ action, subject }) => (action === "applied" ? subject : [])));
  // Giving up on a write that never ended takes back nothing that was marked.
  return events
    .filter(({ subject }) => written.has(subject))
    .map(({ at, action }) => ({ at, isRevert: action === "reverted" }));
}

/** The runs come oldest first. */
export function passRateChart(
  runs: readonly { record: RunRecord; overview: RunOverview }[],
  writes: readonly Write[],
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
      return {
        x: place(i),
        y: 100 - 100 * share,
        run: record.id,
        label: `${name}: ${score(summary)}, ${showTime(record.createdAt)} UTC`,
      };
    }),
  });
  const patches = runs.map(({ record }, i) => {
    const between = writes.filter(({ at }) => at >= record.createdAt && at < (runs[i + 1]?.record.createdAt ?? "9"));
    const reverted = between.filter(({ isRevert }) => isRevert).length;
    return { x: place(i + 0.5), applied: between.length - reverted, reverted };
  });
  return {
    series: [
      line("Open to healing", "open", ({ summary, heldOut }) => without(summary, heldOut)),
      line("Held out", "held", ({ heldOut }) => heldOut),
    ].filter(({ points }) => points.length > 0),
    patches: patches.filter(({ applied, reverted }) => applied + reverted > 0),
    dates: datesOf(runs.map(({ record }, i) => ({ x: place(i), at: record.createdAt }))),
  };
}

/** Counted back from the latest run, which always has one. */
function datesOf(runs: readonly { x: number; at: string }[]): Chart["dates"] {
  const every = Math.ceil(runs.length / MAX_DATES);
  const dated = runs.filter((_, i) => (runs.length - 1 - i) % every === 0);
  return dated.map(({ x, at }, i) => ({
    x,
    text: dated[i - 1]?.at.slice(0, 10) === at.slice(0, 10) ? at.slice(11, 16) : DAY.format(new Date(at)),
  }));
}
