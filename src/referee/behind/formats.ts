import type { EncodingClaim } from "../../claims/kinds/encoding.js";
import { hasName } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type Column, literalOf, sameColumn } from "../../sql/atoms/term.js";
import { familyOf, refOf } from "../case.js";
import { formatOf } from "../evidence/formats.js";
import { decoding, undocumentedFormat } from "../rules/undocumented-format.js";
import { undocumentedJsonKey } from "../rules/undocumented-json-key.js";
import { agentIn, before, type Discovery, type Passed, shows } from "./looks.js";

const EXAMPLES = 2;

/** The agent looked at how a column is stored, and then converted it, wrote its form or read a key inside it. */
export async function soughtFormats(pass: Passed): Promise<Discovery[]> {
  const used = pass.expected.uses.flatMap(({ role, column }) =>
    role !== "join" && familyOf(pass, column) ? column : [],
  );
  const found: Discovery[] = [];
  for (const column of unique(used, ({ key }) => key)) {
    const find = column.path.length > 0 ? keyInside : decoding(pass.expected, column) ? converted : written;
    found.push(...(await find(pass, column)));
  }
  return found;
}

/** The pass as a rule should see it: one column of the right query, and an agent that knew nothing of it. */
function narrowed(pass: Passed, { key }: Column): Passed {
  const uses = pass.expected.uses.filter(({ column }) => column.key === key);
  const agent = { ...pass.expected, uses: [], conversions: [], conditions: [], fills: [] };
  return { ...pass, agent, expected: { ...pass.expected, uses } };
}

async function keyInside(pass: Passed, column: Column): Promise<Discovery[]> {
  const keysIn = ({ uses }: Reading): string[] =>
    uses.flatMap((use) => (sameColumn(use.column, column) && use.column.path.length > 0 ? use.column.key : []));
  const looks = before(pass.looks, (query) => keysIn(query).includes(column.key)).filter(
    ({ query }) => shows(query, column) && keysIn(query).length === 0,
  );
  if (looks.length === 0) return [];
  const said = `${agentIn(looks)} looked inside ${targetName(column)}. Its answer reads the key ${column.path.join(".")}.`;
  return (await undocumentedJsonKey.find(narrowed(pass, column), [])).flatMap(({ finding, ...suspect }) =>
    finding.kind === "json-key" && finding.keys.includes(column.path.join("."))
      ? {
          ...suspect,
          // A look shows which keys there are. Which words of the question stand for one would be a guess.
          finding: { ...finding, uses: finding.uses.map((use) => ({ ...use, phrase: null })) },
          evidence: [said],
          rule: undocumentedJsonKey.id,
          looks,
          isShownBy: (passage: string) => hasName(passage, column.path.at(-1) ?? ""),
        }
      : [],
  );
}

async function converted(pass: Passed, column: Column): Promise<Discovery[]> {
  const right = decoding(pass.expected, column)?.term.key;
  const looks = before(pass.looks, (query) => decoding(query, column)?.term.key === right).filter(({ query }) =>
    shows(query, column),
  );
  if (looks.length === 0) return [];
  const said = `${agentIn(looks)} looked at how ${targetName(column)} is stored. Its answer converts it.`;
  return (await undocumentedFormat.find(narrowed(pass, column), [])).map((suspect) => ({
    ...suspect,
    evidence: [said],
    rule: undocumentedFormat.id,
    looks,
  }));
}

/** The right query compares the column with a time in its own form, such as 202503. */
async function written(pass: Passed, column: Column): Promise<Discovery[]> {
  const testsIn = ({ conditions }: Reading) => conditions.filter(({ subject }) => subject.key === column.key);
  const constantsIn = (query: Reading): string[] =>
    testsIn(query).flatMap(({ constants }) => constants.flatMap((own) => literalOf(own)?.value ?? []));
  const isSeen = pass.looks.some(({ query }) => shows(query, column) || constantsIn(query).length > 0);
  if (familyOf(pass, column) === "time" || !isSeen || constantsIn(pass.expected).length === 0) return [];
  const stored = (await pass.probes.values(column))?.stored ?? [];
  const format = formatOf(column.column, stored, "");
  const fits = (query: Reading): boolean => constantsIn(query).some((value) => format?.pattern.test(value));
  if (!format?.isTime || format.id === "iso-time" || !fits(pass.expected)) return [];
  const looks = before(pass.looks, fits).filter(({ query }) => shows(query, column) || constantsIn(query).length > 0);
  if (looks.length === 0) return [];
  const examples = stored.slice(0, EXAMPLES).map(({ type, value }) => ({ type, value }));
  const finding: EncodingClaim = { kind: "encoding", ...refOf(column), format: format.name, examples, sql: null };
  const said = `${agentIn(looks)} looked at how ${targetName(column)} is stored. Its answer writes ${format.name}.`;
  return [
    {
      finding,
      evidence: [said],
      basis: "data",
      conditions: testsIn(pass.expected),
      rule: undocumentedFormat.id,
      looks,
    },
  ];
}
