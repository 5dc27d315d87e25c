// dbt renders a description as Jinja.

const RAW = /\{%-?\s*raw\s*-?%\}(.*?)\{%-?\s*endraw\s*-?%\}/gs;
const DOC = /\{\{-?\s*doc\(\s*((?:['"][^'"]*['"][\s,]*)+)\)\s*-?\}\}/g;
const RAW_OR_DOC = new RegExp(`${RAW.source}|${DOC.source}`, "gs");
const DOCS_BLOCK = /\{%-?\s*docs\s+(\w+)\s*-?%\}(.*?)\{%-?\s*enddocs\s*-?%\}/gs;

/** Jinja that renders as exactly this text. */
export function literal(text: string): string {
  if (!/\{[{%#]/.test(text)) return text;
  return `{% raw %}${text.replace(/\{(?=%[-+]?\s*endraw)/g, "{{% endraw %}{% raw %}")}{% endraw %}`;
}

/** A description as dbt gives it. Jinja other than `raw` and a known `doc()` stays as it is written. */
export function rendered(description: string, docs: ReadonlyMap<string, string>): string {
  return description.replace(RAW_OR_DOC, (whole, raw?: string, call?: string) => {
    const names = [...(call ?? "").matchAll(/['"]([^'"]*)['"]/g)].map((match) => match[1]);
    return raw ?? docs.get(names.join(".")) ?? whole;
  });
}

/** The name and text of each `docs` block in a Markdown file. */
export function docsBlocks(markdown: string): [string, string][] {
  return [...markdown.matchAll(DOCS_BLOCK)].map(([, name = "", text = ""]) => [name, text.replace(RAW, "$1").trim()]);
}
