import type { Dataset } from "../catalog/lineage/graph.js";
import type { Trace } from "../catalog/lineage/trace.js";
import { unique } from "../core/collections.js";
import { capitalise, count } from "../core/prose.js";
import type { Break } from "./breaks.js";
import type { Located } from "./locate.js";
import { describeOperation, type OperationKind, placeOf, type Statement, type Unread } from "./operation.js";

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
  ...{ "change-expression": 15, "change-rows": 15, deprecate: 3, "add-table": 1 },
  ...{ "drop-definition": 25, "rename-definition": 20, "change-definition": 15, "add-definition": 1 },
};

export function pointsFor({ kind, widens, required, done }: Partial<Located> & Pick<Located, "kind">): number {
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
  const lines = (items: readonly Statement[]): Points["evidence"] =>
    items.map((item) => ({ kind: "line", ref: String(item.line), label: placeOf(item) }));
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
  const { high } = LEAST_SCORE;
  const noun = unread[0]?.file === undefined ? "statement" : "change";
  add(high, high, `${count(unread.length, noun)} that could not be read or checked`, lines(unread));

  // What is downstream matters less where no name goes and no value is converted.
  const weight = worst && pointsFor(worst) >= OPERATION_POINTS.replace ? 1 : 0.25;
  const scaled = (each: number, most: number, reason: string, evidence: Points["evidence"]): void =>
    add(each * weight, Math.ceil(most * weight), reason, evidence);
  const counted = (
    each: number,
    most: number,
    evidence: Points["evidence"],
    rest: string,
    ...noun: [string, string?]
  ) => scaled(each, most, `${count(evidence.length, ...noun)} ${rest}`, evidence);
  const sure = reached.filter(({ certainty }) => certainty !== "possible");
  const consumers = reached.filter(({ kind }) => /^(chart|dashboard|ml)/.test(kind));
  const onTheWay = [...(reached.length > 0 ? sources : []), ...sure];
  counted(3, 24, assets(sure), "affected", "asset");
  counted(1, 10, assets(reached.filter(({ certainty }) => certainty === "possible")), "possibly affected", "asset");
  counted(2, 6, assets(consumers), "among them", "chart, dashboard or ML model", "charts, dashboards or ML models");
  counted(1, 4, assets(sure.filter(({ owners }) => owners.length === 0)), "with no owner", "affected asset");
  counted(3, 12, broken("question"), "on what changes", "suite question");
  counted(3, 12, broken("metric"), "on what changes", "metric");
  counted(2, 6, broken("term", "description", "document", "claim"), "in the catalog on what changes", "text");
  const checks = broken("query", "assertion", "test");
  counted(1, 6, checks, "on what changes", "test, assertion or saved query", "tests, assertions or saved queries");
  const sensitive = onTheWay.filter(({ tags, terms }) => isSensitive([...tags, ...terms]));
  scaled(4, 4, "Data that is tagged as sensitive", assets(sensitive));
  if (cut.length > 0) scaled(4, 4, "The lineage goes on past what was traced", assets(sources));
  const total = all.reduce((sum, { points }) => sum + points, 0);
  const score = Math.min(100, total);
  return { score, level: LEVELS.findLast((level) => score >= LEAST_SCORE[level]) ?? "none", points: all };
}
