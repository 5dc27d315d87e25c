import type { Catalog } from "../../catalog/catalog.js";
import { renderTable } from "../../catalog/context/render.js";
import { describeFact } from "../../catalog/facts.js";
import { type Claim, kindOf, targetOf } from "../../claims/claim.js";
import { findNamed } from "../../core/names.js";
import type { Dialect } from "../../core/schema.js";
import { type GapTarget, gapName } from "../../core/subject.js";
import { draftText, type MemoryEntry } from "../../proposals/memory.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Assignment, PatcherSetup } from "./assignment.js";
import { textKey } from "./changes.js";
import type { Brief } from "./model-draft.js";
import { withPlaceholders } from "./model-names.js";

const QUESTIONS_SHOWN = 3;
const COLUMNS_SHOWN = 40;

/** What a model is told of a gap, with personal values masked. */
export async function briefFor(
  task: Assignment,
  { catalog, guards, dialect }: PatcherSetup,
  claim: Claim,
  fact: string,
  currentText: string,
): Promise<Brief> {
  const { gap, evidence, questions, recall, tried } = task;
  const mask = (text: string): string => guards.mask(text, questions);
  return {
    target: describeFact(textKey(targetOf(withPlaceholders(claim)), catalog)),
    currentText,
    table: describeTable(gap, catalog, dialect),
    passed: task.passed ?? false,
    questions: questions.slice(0, QUESTIONS_SHOWN).map(({ question }) => mask(question)),
    evidence: guards.evidence(gap, evidence),
    slots: (kindOf(claim).slots?.(claim) ?? []).map(({ about, name }) =>
      mask(`${about}. ${name === null ? "Not known yet" : `So far: ${name}`}`),
    ),
    reviewers: (await guards.lessons(recall.relevant)).map((entry) => mask(lessonOf(entry))),
    tried: tried.map(({ text, lesson }) => mask(`"${text}" ${lesson}`)),
    fact,
  };
}

function lessonOf({ status, subject, changes, reason, wording }: MemoryEntry): string {
  if (status === "standing") return `Always: ${reason}`;
  const draft = changes.length > 0 ? `, "${draftText(changes)}" was turned down` : "";
  return `On ${gapName(subject)}${draft}: ${reason}${wording ? ` They wrote "${wording}"` : ""}`;
}

function describeTable({ table: name, column }: GapTarget, catalog: Catalog, dialect: Dialect): string {
  const table = findNamed(catalog.tables, name);
  const tables = table
    ? [{ ...table, columns: table.columns.filter((item, i) => i < COLUMNS_SHOWN || item.name === column) }]
    : [];
  return tables.map((table) => renderTable(table, DIALECTS[dialect].quote)).join("\n\n");
}
