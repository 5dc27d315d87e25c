import { moneyValue, type Value, type ValueType } from "../../core/values.js";
import { isNested, readNested } from "./nested.js";
import { plainNumber, SPELLINGS } from "./scalars.js";
import { withoutZone } from "./time.js";

export type Reader = (value: Value) => Value;
/** For the values of two columns, each already read as its own type. */
type Reading = readonly [Reader, Reader];

export const same: Reader = (value) => value;
const onText =
  (read: (text: string) => Value | undefined): Reader =>
  (value) =>
    typeof value === "string" ? (read(value) ?? value) : value;
const textOf = (value: Value, type: string): string | undefined =>
  typeof value === "object" && value?.type === type ? value.text : undefined;

/** Gives values of this type that are equal one spelling. */
export function readerOf(type: ValueType): Reader {
  if (type === "fixed")
    return (value) =>
      typeof value === "object" && value ? { type: value.type, text: value.text, exact: true } : value;
  if (type === "duration") return onText((text) => SPELLINGS.duration?.(text));
  if (!isNested(type)) return same;
  return (value) => {
    const text = typeof value === "string" ? value : textOf(value, "nested");
    return (text === undefined ? undefined : readNested(text, type)) ?? value;
  };
}

/** The ways to read an expected column beside an actual one, the likeliest first. */
export function readings(expected: ValueType, actual: ValueType, fold?: (text: string) => string): Reading[] {
  if (expected === "literal") {
    const asText = readings(null, actual, fold);
    const cast = onText(literalValue);
    return [...asText, ...asText.map(([own, other]): Reading => [(value) => own(cast(value)), other])];
  }
  const all = [
    beside(expected, actual),
    beside(actual, expected)?.toReversed() as Reading | undefined,
    fold && ([onText(fold), onText(fold)] as const),
  ].filter((reading) => reading !== undefined);
  // An engine takes a timestamp with no zone to be in the session's, and never in UTC.
  const zoned = [expected, actual].includes("local") && [expected, actual].includes("instant");
  return zoned ? all : [[same, same], ...all];
}

/** How a column of this type and one of another are brought together, as an engine casts a literal or widens a float. */
function beside(type: ValueType, other: ValueType): Reading | undefined {
  if (type === other && type !== "address" && type !== "set") return undefined;
  if (isNested(type)) return other === null ? [same, onText((text) => readNested(text, type))] : undefined;
  if (typeof type === "object")
    return type && "money" in type ? [same, onText((text) => moneyValue(text, type.money))] : undefined;
  switch (type) {
    case "instant":
      return [onText(withoutZone), same];
    case "duration":
      return [same, readerOf(type)];
    case "hex":
    case "address":
    case "set": {
      const spell = onText((text) => SPELLINGS[type]?.(text));
      return [spell, spell];
    }
    case "float":
    case "fixed":
      return [same, onText(specialNumber)];
    case "float32":
      return [(value) => (typeof value === "number" ? Math.fround(value) : value), onText(specialNumber)];
    case "sixDigits":
      return [same, sixDigits];
    case "bits":
      return [onText((text) => (/^[01]+$/.test(text) ? BigInt(`0b${text}`) : undefined)), same];
    case "bytes":
      return [same, onText(hexLiteral)];
    case "binary":
      if (other === "bits")
        return [(value) => (textOf(value, "blob") ? BigInt(`0x${textOf(value, "blob")}`) : value), same];
      return [same, onText((text) => hexLiteral(text) ?? { type: "blob", text: Buffer.from(text).toString("hex") })];
    default:
      return undefined;
  }
}

/** Leading zeros mark a code, which stays text. */
function literalValue(text: string): Value | undefined {
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const number = plainNumber(text, "exact");
  return number === undefined ? undefined : { type: "decimal", text: number };
}

/** JSON, in which a suite may be written, has only text for these. */
function specialNumber(text: string): number | undefined {
  if (/^nan$/i.test(text)) return Number.NaN;
  return /^[+-]?inf(inity)?$/i.test(text) ? (text.startsWith("-") ? -1 : 1) * Number.POSITIVE_INFINITY : undefined;
}

function sixDigits(value: Value): Value {
  const number = typeof value === "number" ? value : textOf(value, "decimal");
  return number === undefined ? value : Number(Number(number).toPrecision(6));
}

function hexLiteral(text: string): Value | undefined {
  return /^[\\0]x[\da-f]*$/i.test(text) ? { type: "blob", text: text.slice(2).toLowerCase() } : undefined;
}
