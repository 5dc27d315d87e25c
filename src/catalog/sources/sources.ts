import { type Fact, type FactKey, factId, factKey } from "../facts.js";
import { type ApprovedEdit, without } from "./approved-text.js";

// Files and comments carry no time of writing. What a source says is later than the catalog's text when it differs
// from what that same source said last, so that is kept for every text and key.

/** `export` is a catalog file that Metamend printed. `unknown` was imported before formats were recorded. */
export type Format =
  "warehouse" | "dbt" | "dbt-catalog" | "ossie" | "datahub" | "dictionary" | "file" | "export" | "unknown";

export interface Origin {
  readonly format: Format;
  /** A dbt project's name, or a file's without its folder. */
  readonly name: string;
}

/** An empty value means that the source has the place for it, and nothing in that place. */
export interface Statement extends Fact {
  readonly origin: Origin;
}

export interface Said extends Origin {
  readonly text: string;
  /** The last few texts before that one. */
  readonly earlier: readonly string[];
}

/** An approved edit that an export handed out. */
export interface Exported {
  readonly format: Format;
  readonly proposal: string;
  /** The text that it was added to. */
  readonly against: string;
  /** It is known to have arrived. */
  readonly seen: boolean;
  /** A later export found that it had been taken out again. */
  readonly dropped?: boolean;
  /** A dbt test, whose fingerprint is `against`, left in one patch with the words that it keeps true. */
  readonly withWords?: boolean;
}

/** How a dbt project's files were before an export changed them. */
export interface AsFound {
  /** The export added the column's entry, or the table's file. */
  readonly wasMissing?: boolean;
  /** The last few ways in which the text was written. The latest comes last. */
  readonly spellings?: readonly { readonly jinja: string; readonly yaml: string }[];
}

export interface Sources extends FactKey {
  /** The source that was heard last comes last. */
  readonly said: readonly Said[];
  readonly exported: readonly Exported[];
  /** The texts that were printed as SQL for its comment, and that no sync has met yet. The latest comes last. */
  readonly printed?: readonly string[] | undefined;
  readonly asFound?: AsFound | undefined;
}

/** `all` is by {@link factId}. */
export function sourcesOf(all: ReadonlyMap<string, Sources>, key: FactKey): Sources {
  return all.get(factId(key)) ?? { ...factKey(key.kind, key), said: [], exported: [] };
}

export function isText({ kind }: FactKey): boolean {
  return kind === "description" || kind === "term" || kind === "document";
}

export function isKey({ kind }: FactKey): boolean {
  return kind === "primary-key" || kind === "foreign-key";
}

export function sameOrigin(a: Origin, b: Origin): boolean {
  return a.format === b.format && a.name === b.name;
}

/** What the source said last. Under a new name, it carries on from the last of its format. */
export function lastSaid({ said }: Sources, origin: Origin): Said | undefined {
  return (
    said.find((one) => sameOrigin(one, origin)) ??
    said.findLast(({ format }) => format === origin.format || (format === "unknown" && !isComment(origin)))
  );
}

/** Whether the source has said this, or was exported to and has dropped it before an import could tell. */
export function onceHad({ said, exported }: Sources, origin: Origin): boolean {
  return (
    said.some((one) => sameOrigin(one, origin) && one.text !== "") ||
    exported.some(({ format, dropped }) => dropped && format === origin.format)
  );
}

export function isComment({ format }: Origin): boolean {
  return format === "warehouse" || format === "dbt-catalog";
}

export function exportMark(marks: readonly Exported[], format: Format, proposal: string): Exported | undefined {
  return marks.find((mark) => mark.format === format && mark.proposal === proposal);
}

export function withExported(sources: Sources, marks: readonly Exported[]): Sources {
  const others = sources.exported.filter((old) => !exportMark(marks, old.format, old.proposal));
  return { ...sources, exported: [...others, ...marks] };
}

/**
 * Whether an exported edit, which the source's text lacks, was taken out or reworded there. A patch may be edited
 * before it is merged, so a new sentence where ours would stand is taken for its rewording.
 */
export function wasAnswered(mark: Exported | undefined, text: string, edits: readonly ApprovedEdit[]): boolean {
  const sentences = (whole: string): number =>
    without(whole, edits)
      .split(/[.!?](?:\s+|$)|。/)
      .filter((part) => part.trim()).length;
  return mark !== undefined && (mark.seen || sentences(text) > sentences(mark.against));
}
