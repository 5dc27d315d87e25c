import type { Asset } from "../../catalog/lineage/graph.js";
import { groupBy, unique } from "../../core/collections.js";
import { shorten } from "../../core/prose.js";
import type { Analysis } from "../../impact/impact.js";

/** More would be a wall. The list under the diagram has them all. */
const MOST_DRAWN = 60;
const WIDE = { box: { width: 204, height: 40 }, column: 250, row: 48, letters: 26 };
const NARROW = { width: 336, height: 38, indent: 16, gutter: 14, row: 44, letter: 7.6 };

export interface Diagram {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly (Box & Pick<Item, "tone" | "place"> & Record<"name" | "detail" | "title", string>)[];
  readonly edges: readonly { readonly path: string; readonly sure: boolean }[];
}

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

interface Item {
  readonly asset: Asset;
  readonly tone: "source" | "sure" | "possible";
  /** Among the affected. -1 for a source. */
  readonly place: number;
  readonly hops: number;
}

/** The same graph twice: in columns by hop for a wide screen, and as an indented outline for a phone. */
export function diagrams(analysis: Analysis): { wide: Diagram; narrow: Diagram; hidden: number } {
  const { sources, affected, edges: all } = analysis;
  const starts = sources.map((asset): Item => ({ asset, tone: "source", place: -1, hops: 0 }));
  const reached = affected.slice(0, MOST_DRAWN).map((asset, place): Item => {
    return { asset, tone: asset.certainty === "possible" ? "possible" : "sure", place, hops: asset.hops };
  });
  const items = unique([...starts, ...reached], ({ asset }) => asset.urn);
  const byUrn = new Map(items.map((item) => [item.asset.urn, item]));
  const edges = all.flatMap(({ from, to, byColumn }) => {
    const [a, b] = [byUrn.get(from), byUrn.get(to)];
    const certainty = affected[b?.place ?? -1]?.certainty;
    return a && b ? { a, b, sure: byColumn || (certainty === "table" && a.tone !== "possible") } : [];
  });
  // Each asset hangs under one parent, which keeps a family together and the lines short.
  const parentOf = (item: Item): Item | undefined =>
    edges.filter(({ a, b }) => b === item && a.hops < b.hops).sort((x, y) => Number(y.sure) - Number(x.sure))[0]?.a;
  const children = groupBy(items, parentOf);
  const outline: Item[] = [];
  const rows = new Map<Item, number>();
  const free: number[] = [];
  const visit = (item: Item, least: number): void => {
    outline.push(item);
    const row = Math.max(least, free[item.hops] ?? 0);
    rows.set(item, row);
    free[item.hops] = row + 1;
    for (const child of children.get(item) ?? []) visit(child, row);
  };
  for (const root of children.get(undefined) ?? []) visit(root, 0);

  const draw = (
    boxOf: (item: Item) => Box,
    path: (a: Box, b: Box, isParent: boolean) => string,
    letters: (box: Box) => number,
  ): Diagram => {
    const boxes = outline.map((item) => {
      const { name, platform, kind, owners } = item.asset;
      const detail = [platform, kind === "dataset" ? "" : kind, owners.length === 0 ? "no owner" : ""]
        .filter(Boolean)
        .join(" · ");
      const box = boxOf(item);
      return {
        ...box,
        name: shorten(name, letters(box)),
        detail: shorten(detail, letters(box) + 5),
        title: `${name}, ${detail}`,
        tone: item.tone,
        place: item.place,
      };
    });
    return {
      width: Math.max(...boxes.map(({ x, width }) => x + width)) + 2,
      height: Math.max(...boxes.map(({ y, height }) => y + height)) + 2,
      boxes,
      edges: edges
        .map(({ a, b, sure }) => ({ sure, path: path(boxOf(a), boxOf(b), parentOf(b) === a) }))
        .sort((x, y) => Number(x.sure) - Number(y.sure)),
    };
  };
  const middle = ({ y, height }: Box): number => y + height / 2;
  const wide = draw(
    (item) => ({ x: 1 + item.hops * WIDE.column, y: 1 + (rows.get(item) ?? 0) * WIDE.row, ...WIDE.box }),
    (a, b) =>
      `M${a.x + a.width} ${middle(a)}C${a.x + a.width + 28} ${middle(a)} ${b.x - 28} ${middle(b)} ${b.x} ${middle(b)}`,
    () => WIDE.letters,
  );
  const narrow = draw(
    (item) => {
      const x = NARROW.gutter + Math.min(item.hops, 6) * NARROW.indent;
      return { x, y: 1 + outline.indexOf(item) * NARROW.row, width: NARROW.width - x, height: NARROW.height };
    },
    (a, b, isParent) =>
      isParent
        ? `M${a.x + 7} ${a.y + a.height}V${middle(b)}H${b.x}`
        : `M${a.x} ${middle(a)}C-4 ${middle(a)} -4 ${middle(b)} ${b.x} ${middle(b) + 6}`,
    ({ width }) => Math.floor((width - 16) / NARROW.letter),
  );
  return { wide, narrow, hidden: Math.max(0, affected.length - MOST_DRAWN) };
}
