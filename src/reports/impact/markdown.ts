import { decisionLine } from "../../catalog/records.js";
import { capitalise, count, shorten } from "../../core/prose.js";
import type { Analysis, Impact } from "../../impact/impact.js";
import { describeOperation, placeOf } from "../../impact/operation.js";
import { assetTable } from "../asset-table.js";
import { bullets, code, folded, LONGEST_COMMENT, plain, section, table } from "../markdown-text.js";
import { blocks } from "../terminal/layout.js";
import { dbtChanges, differing, nothingChanged } from "./dbt-changes.js";
import { breakLabel, breakOutcome, opinionLine, reachLine } from "./words.js";

const RECORD_ROWS = 60;

type Shared = Analysis & Pick<Impact, "memory">;

/** Expressions are left out where `longestSql` is 0. */
function changesOf(impact: Shared, most: number, longestSql: number): string {
  const changes = dbtChanges(impact);
  const shown = changes.slice(0, most).map(({ line, title, where, allClear, resting, ...change }) => {
    const [before, after] = differing(change);
    const texts = Object.entries({ Before: before, After: after }).filter(([, sql]) => sql && longestSql > 0);
    const rows = resting.map(({ outcome, label, text }) => [outcome, label, text]);
    return blocks(
      `**${line}. ${plain(title)}**${where && ` in ${plain(where, 400)}`}`,
      bullets(
        texts.map(([side, sql]) => `${side}: ${code(shorten(sql, longestSql))}`),
        2,
      ),
      rows.length > 0 ? table(["", "What rests on it", ""], rows, most) : allClear,
    );
  });
  return blocks(...shown, changes.length > most && `And ${changes.length - most} more.`);
}

function findings(impact: Shared, most: number, longestSql: number): string {
  const { operations, unread, risk, breaks, actions, earlier, memory, notes } = impact;
  const doubts = unread.map(
    (one) => `${capitalise(placeOf(one))}: ${plain(one.reason)}${one.sql && ` ${code(one.sql)}`}`,
  );
  const steps = operations.map((operation) => `Line ${operation.line}: ${plain(describeOperation(operation))}`);
  const score = risk.points.map(({ points, reason, evidence }) => {
    const labels = evidence.map(({ label }) => label);
    return [String(points), reason, labels.slice(0, 5).join(", ") + (labels.length > 5 ? ", …" : "")];
  });
  const duties = actions.map(({ owner, tasks }) => {
    const own = tasks.map(({ asset, text }) => `${plain(asset)}: ${plain(text, 400)}`);
    return `**${owner === null ? "No owner" : plain(owner)}**\n${bullets(own, Math.min(most, 12)).replace(/^/gm, "  ")}`;
  });
  const broken = breaks.map((item) => [breakOutcome(item), breakLabel(item), item.text]);
  const decisions = [
    ...earlier.map(({ title, decision }) => `${plain(title)}. ${plain(decision, 400)}`),
    ...memory.map(({ reason }) => `Turned down here: ${plain(reason, 400)}`),
  ];
  return blocks(
    ...notes.map((note) => `> ${plain(note, 500)}`),
    section("Not read, and so not safe", bullets(doubts, most)),
    impact.dbt ? section("Changes", changesOf(impact, most, longestSql)) : section("Operations", bullets(steps, most)),
    section("A safer way", bullets(impact.dbt?.advice.map((text) => plain(text, 400)) ?? [], most)),
    section("Score", score.length > 0 && table(["Points", "For", "Evidence"], score)),
    section("Who must act", bullets(duties, most)),
    !impact.dbt &&
      section(
        "What it breaks in suites and the catalog",
        broken.length > 0 && table(["", "What", "Text"], broken, most),
      ),
    section("Earlier decisions", bullets(decisions, most)),
  );
}

/** SQL that is longer than `longestSql` is left to plan.sql. */
function planOf({ plan }: Analysis, most: number, longestSql: number): string {
  const shown = (sql: string | null): string => (sql && sql.length <= longestSql ? ` ${code(sql)}` : "");
  const steps = plan.map(({ phase, text, sql }) => `**${capitalise(phase)}.** ${plain(text, 400)}${shown(sql)}`);
  return bullets(steps, most);
}

/** For a pull request. */
export function impactMarkdown(impact: Impact): string {
  const { risk, affected, opinion } = impact;
  const nothing = nothingChanged(impact);
  for (let most = 50; ; most >>= 1) {
    const text = blocks(
      `## Impact: ${plain(impact.title)}`,
      nothing ? plain(nothing) : `**${capitalise(risk.level)} risk, ${risk.score} of 100.** ${reachLine(impact)}.`,
      opinion && plain(opinionLine(opinion), 800),
      findings(impact, most, 2000),
      affected.length > 0 && folded(`${count(affected.length, "asset")} downstream`, assetTable(affected, most)),
      impact.plan.length > 0 && folded("A safer order", planOf(impact, most, 2000)),
      `<sub>${impact.id}, catalog: ${plain(impact.catalog)}</sub>`,
    );
    if (text.length < LONGEST_COMMENT || most === 0) return `${text}\n`;
  }
}

/** The document that an approval saves. Later reviews find it by the URNs in it, and quote its decision. */
export function recordText(impact: Shared & Pick<Impact, "createdAt">): string {
  const { risk, sources, affected, title, createdAt } = impact;
  const decision = `${plain(title, 400)}, at ${risk.level} risk (${risk.score} of 100), with ${reachLine(impact)}.`;
  const urns = sources.map(({ urn }) => code(urn));
  const downstream = affected.map(({ urn, certainty, hops }) => `${certainty}, hop ${hops}: ${code(urn)}`);
  return blocks(
    decisionLine(createdAt, decision),
    section("Source", bullets(urns, urns.length)),
    findings(impact, RECORD_ROWS, 0),
    section("Downstream", bullets(downstream, RECORD_ROWS)),
    // A migration may insert values that the readers of a catalog should not see.
    section("Plan", planOf(impact, RECORD_ROWS, 0)),
  );
}
