import { withoutEnd } from "./edit-yaml.js";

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
  return description.replace(
    RAW_OR_DOC,
    (whole, raw?: string, call?: string) => raw ?? docs.get(namesIn(call).join(".")) ?? whole,
  );
}

/** Whether it has no Jinja but `raw`. */
export function isLiteral(jinja: string): boolean {
  return !/\{[{%#]/.test(jinja.replace(RAW, ""));
}

/** The `doc()` that a description starts with: its arguments, its own text, and the Jinja after it. */
export function leadingCall(description: string): { names: string[]; call: string; rest: string } | undefined {
  const [call, inside] = new RegExp(`^\\s*${DOC.source}`).exec(description) ?? [];
  return call ? { names: namesIn(inside), call, rest: description.slice(call.length).trimEnd() } : undefined;
}

/** How often this may call the block. A `doc()` whose argument is worked out may call any. */
export function callsOf(jinja: string, block: string): number {
  return [...jinja.matchAll(/\bdoc\s*\(((?:\s*['"]\w*['"]\s*,?)+\s*\))?/g)].filter(
    ([, inside]) => inside === undefined || namesIn(inside).at(-1) === block,
  ).length;
}

function namesIn(call = ""): string[] {
  return [...call.matchAll(/['"]([^'"]*)['"]/g)].map(([, name = ""]) => name);
}

/**
 * Jinja that renders as `wanted`, by a change to the end of this Jinja, which renders as `now`. Undefined if the two
 * differ before their ends. `protect` makes Jinja of words.
 */
export function withEnd(jinja: string, now: string, wanted: string, protect = literal): string | undefined {
  const after = (longer: string, shorter: string): string =>
    longer.slice(shorter.length).replace(/^(\.?\s*)(.*)$/s, (_, gap, words) => gap + protect(words));
  const [old, kept] = [now.trimEnd(), wanted.trimEnd()];
  if (kept.startsWith(old)) return jinja.trimEnd() + after(kept, old);
  return old.startsWith(kept) ? withoutEnd(jinja.trimEnd(), after(old, kept)) : undefined;
}

export interface DocsBlock {
  readonly name: string;
  readonly text: string;
  /** As it is written, without the white space around it, and where that starts in its file. */
  readonly body: string;
  readonly at: number;
}

export function docsBlocks(markdown: string): DocsBlock[] {
  return [...markdown.matchAll(DOCS_BLOCK)].map(({ 0: whole, 1: name = "", 2: inside = "", index }) => ({
    name,
    text: inside.replace(RAW, "$1").trim(),
    body: inside.trim(),
    at: index + whole.indexOf("%}") + 2 + inside.length - inside.trimStart().length,
  }));
}
