import type { Table } from "../catalog/catalog.js";
import type { Target } from "../core/names.js";
import { typeFamily } from "../core/schema.js";
import type { Claim } from "./claim.js";
import { markerIn } from "./kinds/sentinel.js";
import { factorIn } from "./kinds/unit.js";
import { listedValues, withoutWarnings } from "./listed-values.js";
import { hasName, sqlIn, withoutCode } from "./text.js";

/** One sentence of a person's description that a query has to follow. */
export interface Described extends Target {
  readonly sentence: string;
  /** `rows`: it says which rows count. `values`: it says how to read a column. `codes`: it names some values. */
  readonly about: "rows" | "values" | "codes";
  /** Undefined where its words do not settle the SQL. */
  readonly claim: Claim | undefined;
}

const ON_ROWS =
  /\bby default\b|\ble(?:ave|ft)\b.{0,60}\bout\b|\b(?:exclude|ignore|filter out|never count|do not count|soft.delet)|\b(?:count|use|report|keep|take)s? only\b|\b(?:the|its|latest|current) (?:\w+ )?rows? (?:with|where|on or)\b|\bseveral rows\b|\brepeats each\b/i;
const ON_VALUES =
  /\b(?:divide|multiply|subtract|minus|negative|always positive|convert|coalesce|marker|placeholder|cents|tenths|UTC|time ?zone|not recorded|NULL means)\b/i;
const KEEPS = /\b(?:count|use|report|keep|take)s? only\b|\b(?:always|by default),? (?:filter|keep)\b/i;
const TURNED = /\b(?:not|never|no|except|exclud\w*|ignor\w*|without|leave|left|out|drop|omit|unless|or)\b/i;

/** Whether the words around some SQL may reverse it, or join its parts by anything but "and". */
export function mayTurn(text: string): boolean {
  return TURNED.test(withoutCode(text));
}

export function describedIn(table: Table): Described[] {
  const texts = [{ ...table, name: null, type: "" }, ...table.columns];
  return texts.flatMap(({ name: column, type, description }) =>
    description.split(/(?<=[.!])\s+(?=[\p{L}\d'`-])/u).flatMap((sentence): Described | [] => {
      const at = { table: table.name, column, sentence };
      const measured =
        column !== null && typeFamily(type) === "number" ? measureIn(table, column, sentence) : undefined;
      if (measured) return { ...at, about: "values", claim: measured };
      const filter = filterIn(table, sentence);
      // "Leave those out of every average" is about the column's own figures.
      const isOfFigures = column !== null && /\b(?:averages?|means?)\b.*\bof\b|\bout of every total\b/i.test(sentence);
      if (filter || (ON_ROWS.test(sentence) && !isOfFigures)) return { ...at, about: "rows", claim: filter };
      if (column === null) return [];
      if (isOfFigures || ON_VALUES.test(sentence)) return { ...at, about: "values", claim: undefined };
      const codes = codesIn(table, column, sentence);
      return codes ? { ...at, about: "codes", claim: codes } : [];
    }),
  );
}

function filterIn(table: Table, sentence: string): Claim | undefined {
  const [sql, another] = sqlIn(sentence);
  if (sql === undefined || another !== undefined || !/[=<>]|\b(?:IS|IN|NOT)\b/i.test(sql)) return undefined;
  const [lead = "", rest = ""] = sentence.replaceAll("`", "").split(sql);
  const columns = table.columns.flatMap(({ name }) => (hasName(sql, name) ? name : []));
  // "For revenue, count only …" holds for some questions, and does not say which.
  const isAlways = KEEPS.test(lead) && !mayTurn(lead) && !/^(?:for|when|if|to)\b/i.test(lead) && !/\p{L}/u.test(rest);
  if (!isAlways || !columns[0]) return undefined;
  const filter = { sql, key: sql, columns, values: [] };
  return { kind: "default-filter", table: table.name, column: columns[0], filter, leftOut: [], per: [], through: [] };
}

function measureIn({ name: table, columns }: Table, column: string, sentence: string): Claim | undefined {
  const isPlain =
    !/\b(?:where|when|if|unless|rows)\b/i.test(sentence) &&
    !columns.some(({ name }) => name !== column && name.includes("_") && hasName(sentence, name));
  const [marker, scale] = isPlain ? [markerIn(sentence), factorIn(sentence)] : [];
  if (marker) return { kind: "sentinel", table, column, markers: [{ type: "number", value: marker }], missing: true };
  const [, by, reportedIn = null] =
    /\b(?:divide|multiply) by (\d[\d,.]*?)(?: for (\p{L}+))?\.?$/iu.exec(sentence) ?? [];
  if (!scale || by !== scale.by || Number(by) === 0) return undefined;
  const factor = scale.operator === "/" ? 1 / Number(by) : Number(by);
  return { kind: "unit", table, column, factor, exceptions: [], offset: 0, reportedIn };
}

function codesIn({ name: table, columns }: Table, column: string, sentence: string): Claim | undefined {
  if (columns.some(({ name }) => name !== column && name.includes("_") && hasName(sentence, name))) return undefined;
  const listed = listedValues(withoutWarnings(sentence)).filter(({ meaning }) => /^\p{L}/u.test(meaning));
  const needed = [...new Set(listed.map(({ meaning }) => meaning))].map((meaning) => ({
    values: listed.filter((own) => own.meaning === meaning).map(({ type, value }) => ({ type, value })),
    meaning,
  }));
  // One word in brackets after a value is as often a remark as a meaning.
  return listed.length > 1 ? { kind: "values", table, column, stored: [], distinct: listed.length, needed } : undefined;
}
