/** The factors by which units differ: of ten, of time and of bytes. */
export const UNIT_FACTORS: readonly number[] = [10, 12, 24, 60, 100, 1000, 1024, 3600, 86400, 1e6, 1e9];

/** For a unit that people ask in, the smaller units that it is often stored in, by factor. */
export const SMALLER_UNITS: ReadonlyMap<string, Readonly<Record<number, string>>> = new Map<
  string,
  Record<number, string>
>([
  ["dollars", { 100: "cents" }],
  ["euros", { 100: "cents" }],
  ["seconds", { 1000: "milliseconds" }],
  ["minutes", { 60: "seconds" }],
  ["hours", { 60: "minutes", 3600: "seconds" }],
  ["days", { 24: "hours", 86400: "seconds" }],
  ["years", { 12: "months" }],
  ["kilograms", { 1000: "grams" }],
  ["tonnes", { 1000: "kilograms" }],
  ["litres", { 1000: "millilitres" }],
  ["liters", { 1000: "milliliters" }],
  ["metres", { 100: "centimetres", 1000: "millimetres" }],
  ["meters", { 100: "centimeters", 1000: "millimeters" }],
  ["kilometres", { 1000: "metres" }],
  ["kilometers", { 1000: "meters" }],
]);

export const UNIT_NAMES: ReadonlySet<string> = new Set([
  ...[...SMALLER_UNITS].flatMap(([unit, smaller]) => [unit, ...Object.values(smaller)]),
  ...["pence", "pennies", "pounds", "ounces", "miles", "feet", "inches", "percent"],
]);
