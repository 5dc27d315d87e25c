import { InputError } from "../core/errors.js";

/** An entity's values for each field that a filter can name. */
export type Facets = Readonly<Record<string, readonly string[]>>;
type Test = (facets: Facets) => boolean;

const plain = (text: string): string => text.toLowerCase().replace(/^urn:li:dataplatform:|_/g, "");

/** The search tool's filter language: `=`, `!=`, `IN`, `IS [NOT] NULL`, `AND`, `OR`, `NOT` and brackets. */
export function parseFilter(filter: string): Test {
  const tokens = filter.match(/"[^"]*"|'[^']*'|!=|[=(),]|[^\s=!(),]+/g) ?? [];
  let at = 0;
  const take = (word: string): boolean => tokens[at]?.toUpperCase() === word && ++at > 0;
  const fail = (): never => {
    const problem = `Cannot read the filter at "${tokens[at] ?? "its end"}".`;
    throw new InputError("usage", `${problem} It takes =, !=, IN, IS NULL, AND, OR and NOT.`);
  };
  const value = (): string =>
    /^[^=(),!]/.test(tokens[at] ?? "") ? (tokens[at++] ?? "").replace(/^(["'])(.*)\1$/s, "$2") : fail();
  const series = <T>(separator: string, item: () => T): T[] => {
    const items = [item()];
    while (take(separator)) items.push(item());
    return items;
  };
  const closed = <T>(inside: T): T => (take(")") ? inside : fail());

  function either(): Test {
    const groups = series("OR", () => series("AND", condition));
    return (facets) => groups.some((tests) => tests.every((test) => test(facets)));
  }
  function condition(): Test {
    if (take("(")) return closed(either());
    if (take("NOT")) {
      const test = condition();
      return (facets) => !test(facets);
    }
    const field = value().toLowerCase();
    if (take("IS")) {
      const present = take("NOT");
      return take("NULL") ? (facets) => (facets[field]?.length ?? 0) > 0 === present : fail();
    }
    const negated = take("!=");
    const wanted = (
      negated || take("=") ? [value()] : take("IN") && take("(") ? closed(series(",", value)) : fail()
    ).map(plain);
    return (facets) =>
      (Object.hasOwn(facets, field) && (facets[field] ?? []).some((own) => wanted.includes(plain(own)))) !== negated;
  }

  if (tokens.length === 0) return () => true;
  const test = either();
  return at === tokens.length ? test : fail();
}
