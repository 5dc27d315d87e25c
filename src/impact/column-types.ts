/** Each family from its narrowest type on, with the other names of each. */
const FAMILIES: readonly (readonly RegExp[])[] = [
  [/^(tinyint|int1)$/, /^(smallint|int2)$/, /^mediumint$/, /^(int|integer|int4)$/, /^(bigint|int8)$/, /^hugeint$/],
  [/^(real|float4)$/, /^(double|double precision|float8)$/],
  [/^(varchar|character varying|string|text)$/, /^(mediumtext|longtext)$/],
  [/^(decimal|numeric|number)$/],
  [/^(bool|boolean)$/],
  [/^(timestamp|timestamp without time zone|timestamp_ntz)$/],
  [/^(timestamptz|timestamp with time zone)$/],
];

function parse(type: string): { base: string; sizes: number[] } {
  const plain = type.toLowerCase();
  const sizes = /\(([\d\s,]+)\)/.exec(plain)?.[1]?.split(",").map(Number) ?? [];
  const base = plain
    .replace(/\([\d\s,]+\)/, " ")
    .replace(/\s+/g, " ")
    .trim();
  // The number after an integer's name is only how wide it is shown.
  return { base, sizes: /^((tiny|small|medium|big)?int|integer)\b/.test(base) ? [] : sizes };
}

/** `wider`: every value of the old type is also one of the new. In doubt, `other`. */
export function compareTypes(from: string, to: string): "same" | "wider" | "other" {
  const [old, now] = [parse(from), parse(to)];
  const family = FAMILIES.find((ranks) => ranks.some((rank) => rank.test(old.base)));
  const [was = -1, is = -1] = [old, now].map(
    ({ base }) => family?.findIndex((rank) => rank.test(base)) ?? (base === old.base ? 0 : -1),
  );
  if (from === "" || is < was) return "other";
  if (is > was) return "wider";
  if (old.sizes.join() === now.sizes.join()) return "same";
  const [size = 0, scale = 0] = old.sizes;
  const [newSize, newScale = 0] = now.sizes;
  // Text with no length holds anything, but a bare DECIMAL has no decimals on most engines.
  if (newSize === undefined) return family === FAMILIES[2] ? "wider" : "other";
  return old.sizes.length > 0 && newScale >= scale && newSize - newScale >= size - scale ? "wider" : "other";
}
