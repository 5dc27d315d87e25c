import picocolors from "picocolors";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { isRecord } from "../../core/collections.js";

type Colors = ReturnType<typeof picocolors.createColors>;

const GUTTER = "  ";
const MIN_COLUMN = 12;

/** Lays text out for a terminal of one width, with or without colour. */
export class Layout {
  readonly color: Colors;

  constructor(
    readonly width: number,
    colored: boolean,
  ) {
    this.color = picocolors.createColors(colored);
  }

  heading(text: string): string {
    return this.color.bold(text);
  }

  paragraph(text: string, indent = ""): string {
    return wrap(text, this.width - indent.length)
      .map((line) => indent + line)
      .join("\n");
  }

  /** Aligned columns. The widest give way until the table fits, and their text wraps. */
  table(rows: readonly (readonly string[])[], header?: readonly string[], indent = ""): string {
    const all = header ? [header.map(this.color.dim), ...rows] : rows;
    const widths = (all[0] ?? []).map((_, i) =>
      all.reduce(
        (widest, row) =>
          Math.max(widest, ...(row[i] ?? "").split("\n").map((line) => Math.min(stringWidth(line), this.width))),
        0,
      ),
    );
    const room = this.width - indent.length - GUTTER.length * (widths.length - 1);
    while (widths.reduce((sum, width) => sum + width, 0) > room && Math.max(...widths) > MIN_COLUMN) {
      const widest = widths.lastIndexOf(Math.max(...widths));
      widths[widest] = (widths[widest] ?? 0) - 1;
    }
    return all
      .flatMap((row) => {
        const cells = widths.map((width, i) => wrap(row[i] ?? "", width));
        return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) =>
          (indent + cells.map((cell, i) => pad(cell[line] ?? "", widths[i] ?? 0)).join(GUTTER)).trimEnd(),
        );
      })
      .join("\n");
  }

  /** An indented table. */
  list(rows: readonly (readonly string[])[], header?: readonly string[]): string {
    return this.table(rows, header, GUTTER);
  }

  /** The same under a heading. Empty if there are no rows. */
  section(title: string, rows: readonly (readonly string[])[], header?: readonly string[]): string {
    return rows.length > 0 ? lines(this.heading(title), this.list(rows, header)) : "";
  }

  /** Labels on the left and their text on the right. Those with no text are left out. */
  fields(pairs: readonly (readonly [string, string | null | undefined])[]): string {
    return this.list(pairs.flatMap(([label, text]) => (text ? [[this.color.dim(label), text]] : [])));
  }
}

function wrap(text: string, width: number): string[] {
  const fits = (line: string): boolean => stringWidth(line) <= width;
  return text
    .split("\n")
    .flatMap((line) => (fits(line) ? line : wrapAnsi(line, Math.max(1, width), { hard: true }).split("\n")));
}

function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

/** Joins the parts that are present, with a blank line between them. */
export function blocks(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function lines(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** A copy in which no text can move the cursor, recolour the screen or reorder what a reviewer reads. */
export function printable<T>(value: T): T;
export function printable(value: unknown): unknown {
  if (typeof value === "string") {
    return value
      .replace(/\r\n/g, "\n")
      .replaceAll("\t", "  ")
      .replace(/[^\P{Cc}\n]|[\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");
  }
  if (Array.isArray(value)) return value.map(printable);
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, printable(item)]))
    : value;
}
