import { groupBy, unique } from "../../core/collections.js";
import { isOwnKey } from "../../core/schema.js";
import { ifReadable } from "../syntax/cursor.js";
import { parse } from "../syntax/parse.js";
import { Blocks, type Known } from "./blocks.js";
import { allSites, type Condition } from "./conditions.js";
import { type Conversion, conversionsIn, type Fill } from "./conversions.js";
import { Gathering, type Use } from "./gather.js";
import { type Join, joinsOf } from "./joins.js";
import type { Once, Pick } from "./picks.js";
import { type Scale, scalesIn } from "./scales.js";
import { outermost } from "./scope.js";
import type { Block, Column, Output, Source, Term } from "./term.js";

/** A query as atoms on base columns. Two spellings of one query have the same ones. */
export interface Reading {
  readonly text: string;
  readonly tables: readonly Source[];
  /** The views that were looked through. */
  readonly views: readonly string[];
  readonly uses: readonly Use[];
  /** Each column that it names, even where the result does not depend on it. */
  readonly mentions: readonly Column[];
  readonly joins: readonly Join[];
  readonly conditions: readonly Condition[];
  readonly scales: readonly Scale[];
  readonly conversions: readonly Conversion[];
  readonly fills: readonly Fill[];
  readonly picks: readonly Pick[];
  readonly once: readonly Once[];
  /** The outermost SELECT's columns, what it sorts by, and the tables that it reads itself. */
  readonly outputs: readonly Output[];
  readonly order: readonly Term[];
  readonly outermost: readonly Source[];
  /** Each alias and CTE's name, which say what its author took things for. */
  readonly labels: readonly string[];
}

/** Undefined where the SQL cannot be read. */
export function readQuery(text: string, known: Known): Reading | undefined {
  const query = parse(text, known.dialect);
  const blocks = new Blocks(known, "at each use");
  return query && ifReadable(() => atomsOf(text, blocks.read(query, outermost(text)), blocks, known));
}

function atomsOf(text: string, root: Block, { terms, views }: Blocks, { tables }: Known): Reading {
  const found = new Gathering(text, root, (column) => isOwnKey(tables, column));
  const all = [...groupBy(found.conditions, ({ key, place }) => `${key} ${place}`).values()].map(
    (same): Condition => ({
      ...same[0],
      sites: allSites(unique(same, ({ sites }) => sites?.[0]?.start)),
      constants: same.flatMap(({ constants }) => constants),
    }),
  );
  const joins = joinsOf(found.pairs, all);
  const inJoins = new Set(joins.flatMap(({ during }) => during));
  const order = root.order.map(({ term }) => term);
  const blocks = [...found.blocks];
  return {
    text,
    tables: found.tables,
    views,
    uses: found.uses,
    mentions: terms.mentions,
    joins,
    conditions: all.filter((condition) => !inJoins.has(condition)),
    scales: unique([...root.outputs.map(({ term }) => term), ...order].flatMap(scalesIn), ({ column }) => column.key),
    conversions: conversionsIn(found.roots),
    fills: unique(found.fills, ({ term }) => term.key),
    picks: unique(found.picks, ({ by, last }) => `${by.key} ${last}`),
    once: found.once,
    outputs: root.outputs,
    order,
    outermost: root.sources,
    labels: unique(
      blocks.flatMap(({ name, outputs }) => [name ?? [], ...outputs.map(({ term }) => term.names)].flat()),
    ),
  };
}
