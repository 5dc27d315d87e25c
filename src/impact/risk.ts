import type { Dataset } from "../catalog/lineage/graph.js";
import type { Trace } from "../catalog/lineage/trace.js";
import { unique } from "../core/collections.js";
import { capitalise, count } from "../core/prose.js";
import type { Break } from "./breaks.js";
import type { Located } from "./locate.js";
import { describeOperation, type OperationKind, type Unread } from "./operation.js";

export const LEVELS = ["none", "low", "medium", "high", "critical"] as const;
export type Level = (typeof LEVELS)[number];
const LEAST_SCORE: Readonly<Record<Level, number>> = { none: 0, low: 1, medium: 20, high: 45, critical: 75 };

export interface Points {
  readonly points: number;
  readonly reason: string;
  /** What earned them. `ref` is a line's number, a URN, or a place among the breaks. */
  readonly evidence: readonly {
    readonly kind: "line" | "asset" | "break";
    readonly ref: string;
    readonly label: string;
  }[];
}

/** The score is the sum of the points, up to 100. */
export interface Risk {
  readonly score: number;
  readonly level: Level;
  readonly points: readonly Points[];
}

export interface Findings extends Trace {
  readonly operations: readonly Located[];
  readonly sources: readonly Dataset[];
  readonly unread: readonly Unread[];
  readonly breaks: readonly Break[];
}

const OPERATION_POINTS: Readonly<Record<OperationKind, number>> = {
  "drop-table": 30,
  "drop-column": 25,
  "rename-table": 25,
  "rename-column": 20,
  "change-type": 15,
  replace: 10,
  "set-not-null": 8,
  "drop-not-null": 8,
  "add-column": 1,
};

function pointsFor({ kind, widens, required, done }: Located): number {
  return widens || done ? 3 : required ? 8 : OPERATION_POINTS[kind];
}

/** The same findings always give the same score. No model has a say in it. */
export function scoreRisk(
  { operations, sources, unread, reached, cut, breaks }: Findings,
  isSensitive: (tags: readonly string[]) => boolean,
): Risk {
  const all: Points[] = [];
  const add = (each: number, most: number, reason: string, evidence: Points["evidence"]): void => {
    if (evidence.length > 0) all.push({ points: Math.min(most, Math.ceil(each * evidence.length)), reason, evidence });
  };
  const lines = (items: readonly { line: number; sql: string }[]): Points["evidence"] =>
    items.map(({ line }) => ({ kind: "line", ref: String(line), label: `line ${line}` }));
  const assets = (items: readonly { urn: string; name: string }[]): Points["evidence"] =>
    items.map(({ urn, name }) => ({ kind: "asset", ref: urn, label: name }));
  const broken = (...kinds: Break["kind"][]): Points["evidence"] =>
    unique(
      breaks.flatMap((item, i) => (kinds.includes(item.kind) ? { item, i } : [])),
      ({ item }) => JSON.stringify([item.kind, item.in, item.name, item.text]),
    ).map(({ item, i }) => ({ kind: "break", ref: String(i), label: item.name }));

  const [worst, ...rest] = operations.toSorted((a, b) => pointsFor(b) - pointsFor(a));
  if (worst) add(pointsFor(worst), 100, capitalise(describeOperation(worst)), lines([worst]));
  const others = rest.filter((operation) => pointsFor(operation) > 3);
  add(3, 12, `${count(others.length, "more operation")} that can break something`, lines(others));
  add(
    LEAST_SCORE.high,
    LEAST_SCORE.high,
    `${count(unread.length, "statement")} that could not be read or checked`,
    lines(unread),
  );

  // What is downstream matters less where no name goes and no value is converted.
  const weight = worst && pointsFor(worst) >= OPERATION_POINTS.replace ? 1 : 0.25;
  const scaled = (each: number, most: number, reason: string, evidence: Points["evidence"]): void =>
    add(each * weight, Math.ceil(most * weight), reason, evidence);
  const [sure, possible] = [
    reached.filter(({ certainty }) => certainty !== "possible"),
    reached.filter(({ certainty }) => certainty === "possible"),
  ];
  const consumers = reached.filter(({ kind }) => /^(chart|dashboard|ml)/.test(kind));
  const unowned = sure.filter(({ owners }) => owners.length === 0);
  const [questions, texts, checks] = [
    broken("question"),
    broken("term", "description", "document"),
    broken("query", "assertion"),
  ];
  scaled(3, 24, `${count(sure.length, "asset")} affected`, assets(sure));
  scaled(1, 10, `${count(possible.length, "asset")} possibly affected`, assets(possible));
  scaled(
    2,
    6,
    `${count(consumers.length, "chart, dashboard or ML model", "charts, dashboards or ML models")} among them`,
    assets(consumers),
  );
  scaled(1, 4, `${count(unowned.length, "affected asset")} with no owner`, assets(unowned));
  scaled(3, 12, `${count(questions.length, "suite question")} on what changes`, questions);
  scaled(2, 6, `${count(texts.length, "text")} in the catalog on what changes`, texts);
  scaled(
    1,
    6,
    `${count(checks.length, "saved query or assertion", "saved queries or assertions")} on what changes`,
    checks,
  );
  scaled(
    4,
    4,
    "Data that is tagged as sensitive",
    assets(
      [...(reached.length > 0 ? sources : []), ...sure].filter(({ tags, terms }) => isSensitive([...tags, ...terms])),
    ),
  );
  if (cut.length > 0) scaled(4, 4, "The lineage goes on past what was traced", assets(sources));
  const score = Math.min(
    100,
    all.reduce((sum, { points }) => sum + points, 0),
  );
  return { score, level: LEVELS.findLast((level) => score >= LEAST_SCORE[level]) ?? "none", points: all };
}
