import type { Table } from "../../catalog/catalog.js";
import { isUndescribed, passagesAbout, warningOn } from "../../claims/passages.js";
import { hasName } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { typeFamily } from "../../core/schema.js";
import { mentions } from "../../core/words.js";
import { addToDay } from "../../sql/atoms/periods.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { bareName } from "../../sql/atoms/term.js";
import { reads } from "../case.js";
import { areAlikeTables, standsFor } from "../evidence/look-alikes.js";
import { figuresOf } from "../evidence/measures.js";
import { phraseFor } from "../evidence/purposes.js";
import { withTable } from "../experiments/repairs.js";
import { isOpaque, wordsShared } from "../language/names.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** A table whose rows end this long before its twin's is no longer loaded. */
const STOPPED_MONTHS = 3;

/** The agent took one table for another, could not find a table by its name, or said that it was unsure of one. */
export const missingTableDescription: Rule = {
  id: "missing-table-description",
  async find(failure, found) {
    const { agent, expected, question, phrases } = failure;
    if (!expected) return failure.checkable ? [] : doubted(failure);
    const [needed, taken] = [onlyIn(failure, expected, agent), onlyIn(failure, agent, expected)];
    const suspects: Suspect[] = [];
    for (const right of needed.filter(({ name }) => !found.some(({ finding }) => finding.table === name))) {
      const twin = taken.find((table) => areAlikeTables(table, right) || standsFor(failure, expected, table, right));
      const isUnfindable =
        right.name === expected.tables[0]?.table &&
        wordsShared(question, [right.name]).length === 0 &&
        phrases.filter(({ open }) => open.length > 0).length >
          Math.min(
            figuresOf(question, expected).filter(
              ({ essence }) => essence.kind === "operation" && essence.columns.length > 1,
            ).length,
            1,
          ) &&
        (agent.tables.length === 0 ||
          (isOpaque(right.name) && !expected.tables.some(({ table }) => reads(agent, table))));
      if (twin) suspects.push(await superseded(failure, expected, right, twin));
      else if (isUnfindable) suspects.push(unfound(failure, right, taken[0]));
    }
    return suspects;
  },
};

function onlyIn({ catalog, schema }: Case, query: Reading, other: Reading): Table[] {
  return unique(query.tables.map(({ table }) => table))
    .filter((name) => findNamed(schema, name) && !reads(other, name))
    .flatMap((name) => findNamed(catalog.tables, name) ?? []);
}

async function superseded(failure: Case, expected: Reading, right: Table, wrong: Table): Promise<Suspect> {
  const { agent, question, catalog, assumptions, peers, probes } = failure;
  const phrase = phraseFor(failure, bareName(wrong.name), [], "figure");
  const sizes: string[] = [];
  const lastDays: string[] = [];
  for (const table of [right, wrong]) {
    const time = table.columns.find(({ type }) => typeFamily(type) === "time");
    const [share, range] = [
      await probes.share(table.name),
      time && (await probes.range({ table: table.name, column: time.name })),
    ];
    if (share)
      sizes.push(`${table.name} has ${count(share.rows, "row")}${range ? ` up to ${range[1].slice(0, 10)}` : ""}`);
    lastDays.push(range?.[1].slice(0, 10) ?? "");
  }
  const [last = "", otherLast = ""] = lastDays;
  const stopped = /^\d{4}-/.test(otherLast) && addToDay(otherLast, STOPPED_MONTHS) < last ? otherLast : null;
  // A table that expected queries read is in use, and which of the two is meant then turns on the question.
  const isUsed = peers.reading(wrong.name).length > 0;
  const measured = agent.uses.flatMap(({ column, aggregate }) =>
    aggregate && column.table === wrong.name ? column.column : [],
  );
  const isShown =
    !isUsed &&
    (stopped !== null ||
      peers.reading(right.name).length > 0 ||
      assumptions.some((text) => [bareName(wrong.name), ...measured].some((name) => hasName(text, name))));
  const warning =
    warningOn(catalog, { table: wrong.name, column: null }) ??
    passagesAbout(catalog, { table: wrong.name, column: null }).find(
      (text) => hasName(text, bareName(right.name)) && text === wrong.description,
    );
  const swapped = repair(withTable(failure, right.name, wrong.name, expected), "");
  return {
    needless: swapped !== undefined && (await failure.lab.isRight(expected, [swapped])) === true,
    finding: isUsed
      ? { kind: "purpose", table: right.name, column: null, phrases: phrase ? [phrase] : [], insteadOf: wrong.name }
      : {
          kind: "superseded",
          table: right.name,
          column: null,
          phrases: phrase ? [phrase] : [],
          insteadOf: wrong.name,
          stopped,
        },
    evidence: [
      `The answer is in ${right.name}, and the agent read ${wrong.name}.`,
      ...(sizes.length > 0 ? [`${list(sizes)}.`] : []),
    ],
    basis: isShown ? "data" : "repair",
    repair: repair(withTable(failure, wrong.name, right.name), `${right.name} for ${wrong.name}`),
    statedIn:
      wordsShared(question, [right.name], [wrong.name]).length > 0 &&
      wordsShared(question, [wrong.name], [right.name]).length === 0
        ? right.name
        : warning,
  };
}

function unfound(failure: Case, right: Table, wrong: Table | undefined): Suspect {
  const phrase = phraseFor(failure, "", [], "open");
  return {
    finding: { kind: "purpose", table: right.name, column: null, phrases: phrase ? [phrase] : [], insteadOf: null },
    evidence: [`The answer is in ${right.name}, and the agent read ${wrong?.name ?? "no such table"}.`],
    basis: "hint",
    repair: repair(wrong && withTable(failure, wrong.name, right.name), `${right.name} for ${wrong?.name}`),
  };
}

function doubted({ agent, catalog, assumptions }: Case): Suspect[] {
  return unique(agent.tables.map(({ table }) => table)).flatMap((name) => {
    const doubt = assumptions.find((text) => mentions(text, `${name} table`) || mentions(text, `table ${name}`));
    const target = { table: name, column: null };
    if (!findNamed(catalog.tables, name) || !doubt || !isUndescribed(catalog, target)) return [];
    return {
      finding: { kind: "purpose", ...target, phrases: [], insteadOf: null },
      evidence: [`The agent was unsure of ${name}: "${doubt}"`],
      basis: "hint",
    };
  });
}
