import { followedBy, InputError } from "../../core/errors.js";
import { fileError } from "../files/file-error.js";
import { readBytes, type SizeLimit } from "../files/text-file.js";
import { CellText, type NumberKind, numberKind, numberText } from "./sheet-cell.js";
import { type XmlListener, XmlPackage } from "./xml-package.js";

// The libraries that read a whole workbook fill in every empty cell up to the last one used, and unpack without bound.

export interface SheetRow {
  readonly line: number;
  /** The cells that are not empty, by column, each as the text that a CSV of it would have. */
  readonly cells: ReadonlyMap<number, string>;
}

interface Sheet {
  readonly name: string;
  /** Those that are not blank. */
  rows(): AsyncGenerator<SheetRow, void>;
}

const DAMAGED = "not a readable .xlsx workbook. If it is an older .xls or has a password, save it again.";

/** Turns what a cell stores into its text. */
type Show = (stored: string, type: string | undefined, style: number) => string;

/** The limit holds for the file, for what it unpacks to, and for the text of its cells. */
export async function openWorkbook(path: string, limit: SizeLimit): Promise<Sheet[]> {
  const bytes = readBytes(path, limit);
  const counter = () => {
    let total = 0;
    return (size: number): void => {
      total += size;
      if (total <= limit.megabytes * 2 ** 20) return;
      const problem = `unpacked, the workbook is larger than ${limit.megabytes} MB.`;
      const step = followedBy(limit.advice, "Or save the sheet that is needed as CSV.");
      throw fileError(path, null, problem, "limit_exceeded", step);
    };
  };
  const [unpack, repeat] = [counter(), counter()];
  const refusal = (error: unknown): InputError =>
    error instanceof InputError ? error : fileError(path, null, DAMAGED);
  try {
    const zip = await XmlPackage.open(bytes);
    const linksFrom = (part: string) => {
      unpack(zip.size(XmlPackage.linksOf(part)));
      return zip.links(part);
    };
    const main =
      (zip.size("_rels/.rels") > 0 ? await linksFrom("") : []).find(({ kind }) => kind === "officeDocument")?.part ??
      "xl/workbook.xml";
    const links = (await linksFrom(main)).filter(
      ({ kind, part }) => kind === "worksheet" || (/^(sharedStrings|styles)$/.test(kind) && zip.size(part) > 0),
    );
    for (const part of [main, ...links.map((link) => link.part)]) unpack(zip.size(part));
    const partOf = (wanted: string): string | undefined => links.find(({ kind }) => kind === wanted)?.part;
    const strings = await readStrings(zip, partOf("sharedStrings"));
    const kinds = await readStyles(zip, partOf("styles"));
    let from1904 = false;
    const show: Show = (stored, type = "n", style) => {
      if (type === "b") return String(stored === "1" || stored === "true");
      if (type === "n") return numberText(stored, kinds[style] ?? 0, from1904);
      const text = type === "s" ? (strings[Number(stored)] ?? "") : stored;
      // A text is stored once, however many cells have it.
      repeat(text.length);
      return text;
    };
    const parts = new Map(links.map(({ id, part }) => [id, part]));
    const sheets: Sheet[] = [];
    await zip.read(main, {
      open(tag, attribute) {
        if (tag === "workbookPr") from1904 ||= /^(1|true)$/.test(attribute("date1904") ?? "");
        const part = tag === "sheet" ? parts.get(attribute("id") ?? "") : undefined;
        if (part === undefined) return;
        parts.delete(attribute("id") ?? "");
        sheets.push({ name: attribute("name") ?? "", rows: () => readRows(zip, part, show, refusal) });
      },
    });
    return sheets;
  } catch (error) {
    throw refusal(error);
  }
}

async function readStrings(zip: XmlPackage, part: string | undefined): Promise<string[]> {
  const strings: string[] = [];
  const cell = new CellText();
  const close = (tag: string): unknown => (tag === "si" ? strings.push(cell.take()) : cell.close(tag));
  if (part) await zip.read(part, { open: (tag) => cell.open(tag), text: (text) => cell.text(text), close });
  return strings;
}

/** By a cell's style. */
async function readStyles(zip: XmlPackage, part: string | undefined): Promise<NumberKind[]> {
  const kinds: NumberKind[] = [];
  const codes = new Map<number, string | undefined>();
  let ofCells = false;
  const open: XmlListener["open"] = (tag, attribute) => {
    const id = Number(attribute("numFmtId") ?? 0);
    if (tag === "numFmt") codes.set(id, attribute("formatCode"));
    if (tag === "xf" && ofCells) kinds.push(numberKind(id, codes.get(id)));
    if (tag === "cellXfs" || tag === "cellStyleXfs") ofCells = tag === "cellXfs";
  };
  if (part) await zip.read(part, { open });
  return kinds;
}

/** A row or a cell that does not say where it stands follows the one before. */
async function* readRows(
  zip: XmlPackage,
  part: string,
  show: Show,
  refusal: (error: unknown) => Error,
): AsyncGenerator<SheetRow, void> {
  const ready: SheetRow[] = [];
  const cell = new CellText();
  let cells = new Map<number, string>();
  let [line, column, style] = [0, 0, 0];
  let type: string | undefined;
  const listener: XmlListener = {
    open(tag, attribute) {
      cell.open(tag);
      if (tag === "row") [line, column] = [Number(attribute("r")) || line + 1, 0];
      if (tag !== "c") return;
      const letters = /^[A-Z]{1,3}/.exec(attribute("r") ?? "")?.[0] ?? "";
      column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) || column + 1;
      [type, style] = [attribute("t"), Number(attribute("s") ?? 0)];
    },
    text: (text) => cell.text(text),
    close(tag) {
      cell.close(tag);
      const stored = tag === "c" ? cell.take() : "";
      const text = stored && show(stored, type, style);
      if (text !== "") cells.set(column, text);
      if (tag !== "row" || cells.size === 0) return;
      ready.push({ line, cells });
      cells = new Map();
    },
  };
  try {
    for await (const _ of zip.steps(part, listener)) yield* ready.splice(0);
  } catch (error) {
    throw refusal(error);
  }
}
