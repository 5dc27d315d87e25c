import type { Dialect } from "../core/schema.js";

/** MySQL casts to a few types only, and not to those that columns have. Each pattern keeps the size, where that counts. */
const MYSQL_TARGETS: readonly (readonly [RegExp, string])[] = [
  [/^(?:(?:tiny|small|medium|big)?int|integer)\b.*\bunsigned|^(?:serial|bit)\b/, "UNSIGNED"],
  [/^(?:(?:tiny|small|medium|big)?int\d?|integer|bool|boolean|year)\b/, "SIGNED"],
  [/^(?:decimal|dec|numeric|number|fixed)\b/, "DECIMAL()"],
  [/^float\b/, "FLOAT"],
  [/^(?:double|real)\b/, "DOUBLE"],
  [/^(?:datetime|timestamp)\b/, "DATETIME()"],
  [/^date\b/, "DATE"],
  [/^time\b/, "TIME()"],
  [/^binary\b/, "BINARY()"],
  [/^(?:varbinary|(?:tiny|medium|long)?blob)\b/, "BINARY"],
  [/^(?:n?(?:var)?char|character)\b/, "CHAR()"],
];

/** The value as one of a column's type, or of the nearest type that the engine can cast to. */
export function cast(value: string, type: string, dialect: Dialect): string {
  if (dialect !== "mysql") return `CAST(${value} AS ${type})`;
  const plain = type.toLowerCase();
  const [, target = "CHAR"] = MYSQL_TARGETS.find(([pattern]) => pattern.test(plain)) ?? [];
  return `CAST(${value} AS ${target.replace("()", /\([\d\s,]+\)/.exec(plain)?.[0] ?? "")})`;
}
