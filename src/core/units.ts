/** The factors by which units differ: of ten, of time and of bytes. */
export const UNIT_FACTORS: readonly number[] = [10, 12, 24, 60, 100, 1000, 1024, 3600, 10_000, 86_400, 1e6, 1e9];

/** For a unit that people ask in, the smaller units that it is often stored in, by factor. */
export const SMALLER_UNITS: ReadonlyMap<string, Readonly<Record<number, string>>> = new Map<
  string,
  Record<number, string>
>([
  ["dollars", { 100: "cents", 1000: "tenths of a cent" }],
  ["euros", { 100: "cents", 1000: "tenths of a cent" }],
  ["pounds", {}],
  ["percent", { 100: "basis points" }],
  ["seconds", { 1000: "milliseconds" }],
  ["minutes", { 60: "seconds", 60000: "milliseconds" }],
  ["hours", { 60: "minutes", 3600: "seconds", 3600000: "milliseconds" }],
  ["days", { 24: "hours", 1440: "minutes", 86400: "seconds" }],
  ["years", { 12: "months" }],
  ["kilograms", { 1000: "grams" }],
  ["tonnes", { 1000: "kilograms" }],
  ["litres", { 1000: "millilitres" }],
  ["liters", { 1000: "milliliters" }],
  ["metres", { 100: "centimetres", 1000: "millimetres" }],
  ["meters", { 100: "centimeters", 1000: "millimeters" }],
  ["kilometres", { 1000: "metres" }],
  ["kilometers", { 1000: "meters" }],
  ["kWh", { 1000: "Wh" }],
  ["MWh", { 1000: "kWh", 1000000: "Wh" }],
]);

const OTHERS =
  `pence pennies ounces miles feet inches gallons tons acres hectares barrels bushels yen francs rupees kronor kroner
  pesos megabytes gigabytes terabytes kilobytes bytes watts kilowatts megawatts celsius fahrenheit`.split(/\s+/);

export const UNIT_NAMES: ReadonlySet<string> = new Set(
  [...[...SMALLER_UNITS].flatMap(([unit, smaller]) => [unit, ...Object.values(smaller)]), ...OTHERS].map((name) =>
    name.toLowerCase(),
  ),
);

const SHORT: Readonly<Record<string, string>> = {
  ...{ $: "dollars", usd: "dollars", dollar: "dollars", "€": "euros", eur: "euros", "£": "pounds", gbp: "pounds" },
  ...{ "%": "percent", percentage: "percent", kg: "kilograms", kilos: "kilograms", km: "kilometres" },
  ...{ kwh: "kWh", mwh: "MWh", gb: "gigabytes", mb: "megabytes", tb: "terabytes" },
};

/** The units that a question names, in its order. Those of time come last, since they are often its period. */
export function unitsIn(question: string): string[] {
  const found = (question.toLowerCase().match(/\p{L}+|[$€£%]/gu) ?? []).flatMap((word) =>
    Object.hasOwn(SHORT, word) ? (SHORT[word] ?? []) : UNIT_NAMES.has(word) ? word : [],
  );
  const isPeriod = (unit: string): number => Number(["days", "months", "years"].includes(unit));
  return found.sort((a, b) => isPeriod(a) - isPeriod(b));
}
