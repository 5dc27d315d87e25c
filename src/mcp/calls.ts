import { isRecord } from "../core/collections.js";
import type { ServedCatalog } from "./served-catalog.js";

/** One call to a tool, in people's terms: names stand for URNs. */
export interface CatalogCall {
  readonly tool: string;
  readonly input?: string | undefined;
  /** The names of what it found. */
  readonly found?: string | undefined;
  readonly hits?: number | undefined;
  /** All that it was sent. */
  readonly reply?: string | undefined;
  readonly error?: string | undefined;
}

export type OnCall = (call: CatalogCall) => void;

/** What a call looked for: its words, or else the things that it named. */
export function askedFor(args: Readonly<Record<string, unknown>>, catalog: ServedCatalog | undefined): string {
  const texts = (...given: unknown[]): string[] => given.flat().filter((part) => typeof part === "string");
  const words = texts(args.query, args.pattern, args.keywords).join(" ");
  const names = texts(args.urn, args.urns).map((urn) => nameAt(urn, catalog) ?? urn);
  return words || names.join(", ");
}

export function foundIn(value: object, catalog: ServedCatalog): Pick<CatalogCall, "found" | "hits"> {
  const { upstreams, downstreams, ...own }: Record<string, unknown> = Array.isArray(value) ? {} : { ...value };
  const { searchResults, results, fields, queries, total, matchingCount } =
    [upstreams, downstreams].find(isRecord) ?? own;
  const items = [value, searchResults, results, fields, queries].find(Array.isArray) ?? [value];
  const names = items.filter(isRecord).flatMap(({ entity, urn, fieldPath, properties, error }) => {
    const name = nameAt(isRecord(entity) ? entity.urn : urn, catalog) ?? fieldPath;
    return error ? [] : String(name ?? (isRecord(properties) ? properties.name : isRecord(entity) ? entity.name : ""));
  });
  // Every column comes back whatever the keywords, with those that match first.
  const hits = [matchingCount, total].find((count) => typeof count === "number") ?? names.length;
  return { found: names.slice(0, hits).join(", ") || undefined, hits };
}

function nameAt(urn: unknown, catalog: ServedCatalog | undefined): string | undefined {
  const served = typeof urn === "string" ? catalog?.find(urn) : undefined;
  return served?.table?.name ?? served?.name;
}
