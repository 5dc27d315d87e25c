import type { XmlListener } from "./xml-package.js";

/** Gathers the text of a cell or of a shared string, without its formula or the phonetic guide over Japanese. */
export class CellText implements XmlListener {
  #text = "";
  #inText = false;
  #inGuide = false;

  open(name: string): void {
    if (name === "rPh") this.#inGuide = true;
    this.#inText = (name === "t" || name === "v") && !this.#inGuide;
  }

  text(text: string): void {
    if (this.#inText) this.#text += text;
  }

  close(name: string): void {
    if (name === "rPh") this.#inGuide = false;
    this.#inText = false;
  }

  /** What was gathered since the last call. */
  take(): string {
    const text = this.#text.replace(/_x([0-9A-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
    this.#text = "";
    return text.replace(/\r\n?/g, "\n").trim();
  }
}

/** What a number format says that a cell holds. A number is the count of digits that a code is padded to. */
export type NumberKind = "date" | "percent" | number;

/** `code` is undefined for a built-in format, which is known by its id. */
export function numberKind(id: number, code: string | undefined): NumberKind {
  if (code === undefined) {
    const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    return isDate ? "date" : id === 9 || id === 10 ? "percent" : 0;
  }
  const marks = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, "");
  return /[dmyhs]/i.test(marks) ? "date" : marks.includes("%") ? "percent" : /^0+$/.test(marks) ? marks.length : 0;
}

const DAY = 86_400_000;

/** A stored number as a person sees it. A spreadsheet shows 15 digits of the 17 that it stores. */
export function numberText(stored: string, kind: NumberKind, from1904: boolean): string {
  const number = Number(stored);
  if (stored === "" || !Number.isFinite(number)) return stored;
  const shown = (value: number): string => String(Number(value.toPrecision(15)));
  if (kind === "percent") return `${shown(number * 100)}%`;
  if (kind !== "date") return /^\d+$/.test(stored) ? stored.padStart(kind, "0") : shown(number);
  const date = new Date((from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30)) + Math.round(number * DAY));
  return Number.isNaN(date.getTime()) ? stored : date.toISOString().replace(/T00:00:00\.000Z$/, "");
}
