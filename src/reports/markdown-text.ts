import { oneLine, shorten } from "../core/prose.js";
import { lines, printable } from "./terminal/layout.js";

const LONGEST = 200;
/** GitHub refuses a longer comment. */
export const LONGEST_COMMENT = 65_536;

/** Text that stays text on GitHub: no markup, no HTML, no link, no mention and no reference to an issue. */
export function plain(text: string, longest: number = LONGEST): string {
  return shorten(oneLine(printable(text)), longest)
    .replace(/[\\`*_[\]|~$]/g, "\\$&")
    .replace(/[&<>]/g, (character) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[character] ?? "")
    .replace(/[@#](?=\w)|:(?=\/\/)|\bwww(?=\.)/gi, "$&&#8203;");
}

/** Its cells are escaped here. Past `most` rows, the rest are only counted. */
export function table(header: readonly string[], rows: readonly (readonly string[])[], most = rows.length): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const body = rows.slice(0, most).map((cells) => line(cells.map((cell) => plain(cell))));
  const more = rows.length > most ? `\n\nAnd ${(rows.length - most).toLocaleString("en-US")} more.` : "";
  return [line(header), line(header.map(() => "---")), ...body].join("\n") + more;
}

export function folded(summary: string, body: string): string {
  return `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

/** In a code span, which is longer than any run of backticks in it. */
export function code(text: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${oneLine(printable(text))} ${fence}` : `\`${oneLine(printable(text))}\``;
}

export function bullets(items: readonly string[], most: number): string {
  return lines(
    ...items.slice(0, most).map((item) => `- ${item}`),
    items.length > most && `- And ${items.length - most} more.`,
  );
}

export function section(title: string, body: string | false): string | false {
  return body !== false && body !== "" && `### ${title}\n\n${body}`;
}
