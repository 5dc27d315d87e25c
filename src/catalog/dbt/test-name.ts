/** dbt spells out a test's arguments in its name, after the column's, and those may be personal values. */
export function withoutArguments(test: string, column: string | null): string {
  const own = `_${column?.replace(/\W+/g, "_").replace(/^_+|_+$/g, "")}__`.toLowerCase();
  const at = column ? test.toLowerCase().indexOf(own) : -1;
  return at < 0 ? test : test.slice(0, at + own.length - 2);
}
