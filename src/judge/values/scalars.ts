import ipaddr from "ipaddr.js";
import type { ScalarType } from "../../core/values.js";
import { plainDuration, plainInstant } from "./time.js";

/** For each type that comes as text, the one spelling of a value. Undefined for text that is no such value. */
export const SPELLINGS: Partial<Record<ScalarType, (text: string) => string | undefined>> = {
  local: plainInstant,
  instant: plainInstant,
  duration: plainDuration,
  hex: (text) => (/^\{?[\da-f][\da-f:.-]{11,}\}?$/i.test(text) ? text.replace(/\W/g, "").toLowerCase() : undefined),
  address: plainAddress,
  set: (text) => text.split(",").sort().join(),
  padded: withoutPadding,
  caseless: (text) => text.toLowerCase(),
};

export function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === " ") end--;
  return text.slice(0, end);
}

function plainAddress(text: string): string | undefined {
  const [host = "", prefix, ...rest] = text.split("/");
  if (rest.length > 0 || !(ipaddr.IPv4.isValidFourPartDecimal(host) || ipaddr.IPv6.isValid(host))) return undefined;
  const address = ipaddr.parse(host);
  const whole = prefix === undefined || prefix === (address.kind() === "ipv4" ? "32" : "128");
  return whole ? address.toString() : `${address}/${prefix}`;
}

const NUMBER = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:e([+-]?\d{1,5}))?$/i;
/** A decimal with more places than this is the result of a division, and no more exact than a float. */
export const EXACT_PLACES = 9;
const FLOAT_DIGITS = 12;

/** `1.50`, `15e-1` and `0.15E1` are all `1.5`. Undefined for other text. */
export function plainNumber(text: string, kind: "exact" | "float" | "either"): string | undefined {
  const [, sign, whole, fraction = "", exponent = "0"] = NUMBER.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = (whole + fraction).replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  if (end === 0) return "0";
  const places = fraction.length - Number(exponent) - (digits.length - end);
  const inexact = places > (kind === "float" ? 0 : EXACT_PLACES) && kind !== "exact";
  if (inexact && end > FLOAT_DIGITS) return plainNumber(Number(text).toPrecision(FLOAT_DIGITS), "exact");
  if (Math.abs(places) > 400) return `${sign}${digits.slice(0, end)}e${-places}`;
  if (places <= 0) return sign + digits.slice(0, end) + "0".repeat(-places);
  const padded = digits.slice(0, end).padStart(places + 1, "0");
  return `${sign}${padded.slice(0, -places)}.${padded.slice(-places)}`;
}
