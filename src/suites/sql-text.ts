const NAME = String.raw`[^\s(]+`;
const OBJECT = "table|view|index|schema|database|function|procedure|sequence|user|role";
/** Openings that no sentence has. */
const STATEMENT = new RegExp(
  `^(?:${[
    String.raw`with\s+(?:recursive\s+)?${NAME}\s*(?:\([^()]*\)\s*)?as\s*(?:not\s+)?(?:materialized\s*)?\(`,
    String.raw`(?:insert|merge)\s+(?:\w+\s+){0,2}into\s`,
    String.raw`update\s+${NAME}\s+set\s`,
    String.raw`delete\s+from\s`,
    String.raw`(?:create|drop|alter|truncate)\s+(?:or\s+replace\s+)?(?:(?:temp|temporary|materialized|unique|transient)\s+)?(?:${OBJECT})\s+(?!(?:of|with|for|showing)\s)`,
    String.raw`explain\s+(?:analyze\s+)?select\s`,
    String.raw`set\s+(?:\w+\s+)?${NAME}\s*=`,
    String.raw`(?:begin|commit|rollback)\s*;?$`,
  ].join("|")})`,
  "i",
);
const COMMAND = /^(?:SHOW [A-Z]+|DESCRIBE|USE|SET|CALL|COPY|GRANT|PRAGMA|VACUUM|FROM) [a-z"`]|^SHOW [A-Z]+;?$/;
/** Comments, brackets, and what a server's log puts before a statement. */
const LEAD = /^(?:[\s(]|--[^\n]*|\/\*.*?\*\/|```\w*|duration: [\d.]+ ms|(?:statement|execute \S+):(?= ))*/s;

/** Whether a text is SQL, and not what a person asks. "Select the five largest orders" is no SQL. */
export function isSqlText(whole: string): boolean {
  const text = whole.slice(0, 10_000).replace(LEAD, "").trimEnd();
  if (!/^select\b/i.test(text)) return STATEMENT.test(text) || COMMAND.test(text);
  const shape = text.replace(/'[^']*'|"[^"]*"/g, "''");
  if (/^select\s+(?:the|an?|me|only|every|each|those|our|my)\s+(?!from\b|as\b)\p{L}/iu.test(shape)) return false;
  if (/\w\(|[*=;]|^select\s+(?:-?[\d.]+|'')\s*(?:$|,|as\b)/i.test(shape)) return true;
  if (/\p{L}\?$|\s(?:the|our|who|whose|that|which)\s/u.test(shape)) return false;
  return text.startsWith("SELECT") || /\sFROM\s|\w[_.]\w.*\sfrom\s/s.test(shape) || /^select\s.*\sfrom\s/s.test(shape);
}
