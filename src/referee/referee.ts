import type { Catalog } from "../catalog/catalog.js";
import type { Privacy } from "../catalog/privacy.js";
import { groupBy, unique } from "../core/collections.js";
import { findNamed } from "../core/names.js";
import { capitalise, list, oneLine, shorten } from "../core/prose.js";
import type { TableSchema } from "../core/schema.js";
import type { Rows } from "../core/values.js";
import { type Analysis, analyse } from "../sql/analyse.js";
import { Editor } from "../sql/edit.js";
import { loadParser, UnreadableSql } from "../sql/parser.js";
import type { QueryFailure, QueryResult, Warehouse } from "../warehouse/warehouse.js";
import { type Diagnosis, type Fault, type Gap, gapKey, gapName } from "./diagnosis.js";
import { confirm } from "./experiments.js";
import { unexplainedPhrases } from "./phrases.js";
import { Probes } from "./probes.js";
import type { Case, Suspect } from "./rule.js";
import { RULES } from "./rules/index.js";
import { misspeltExpectation } from "./suite-fault.js";

/** A failed attempt, as far as the referee needs it. */
export interface Failure {
  readonly question: string;
  /** Null where the agent declined. */
  readonly sql: string | null;
  readonly assumptions: readonly string[];
  readonly error: QueryFailure | undefined;
  /** The text that the agent saw. Null where that is not known. */
  readonly context: string | null;
  readonly expected:
    | {
        readonly sql: string | undefined;
        /** The unit factor by which the agent's result is larger. */
        readonly factor: number | undefined;
        /** The judge, for experiments. */
        accepts(result: Rows): Promise<boolean>;
      }
    | undefined;
}

export interface RefereeSetup {
  readonly warehouse: Warehouse;
  readonly catalog: Catalog;
  readonly privacy: Privacy;
  readonly probeSeconds: number;
}

type Named = Suspect & { readonly rule: string };

/** Names the fault behind a failure by rules and experiments, never with a model. One serves a whole run. */
export class Referee {
  readonly #setup: RefereeSetup;
  readonly #cache = new Map<string, Promise<QueryResult>>();
  #schema: readonly TableSchema[] | undefined;

  constructor(setup: RefereeSetup) {
    this.#setup = setup;
  }

  async diagnose(failure: Failure): Promise<Diagnosis> {
    if (failure.error?.kind === "refused")
      return blame("agent", "The agent wrote something other than one read-only query.");
    try {
      const facts = await this.#study(failure);
      if (facts) return this.#mask(await decide(failure, facts), failure);
    } catch (error) {
      if (!(error instanceof UnreadableSql || error instanceof RangeError)) throw error;
    }
    return failure.error?.kind === "invalid"
      ? blame("agent", "The agent's SQL is not valid.")
      : blame("unknown", "The agent's SQL could not be analysed.");
  }

  async #study(failure: Failure): Promise<Case | undefined> {
    const { warehouse, catalog, privacy, probeSeconds: seconds } = this.#setup;
    const parser = await loadParser(warehouse.dialect);
    this.#schema ??= (await warehouse.schema()).tables;
    const tables = allKnownTables(this.#schema, catalog);
    const agent = analyse(failure.sql ?? "SELECT NULL", tables, parser);
    if (!agent) return undefined;
    const expected = failure.expected?.sql === undefined ? undefined : analyse(failure.expected.sql, tables, parser);
    return {
      question: failure.question,
      phrases: unexplainedPhrases(failure.question, catalog, agent, expected),
      agent,
      invalid: failure.error?.kind === "invalid",
      assumptions: failure.assumptions,
      expected,
      checkable: failure.expected !== undefined,
      factor: failure.expected?.factor,
      catalog,
      schema: this.#schema,
      probes: new Probes({ warehouse, privacy, seconds, cache: this.#cache }),
      privacy,
      parser,
      editor: new Editor(agent, parser),
    };
  }

  /** Probes never read a personal column, but an agent's assumption may quote a value from the question. */
  #mask(diagnosis: Diagnosis, { sql, expected }: Failure): Diagnosis {
    const { privacy, warehouse } = this.#setup;
    const mask = (text: string): string => privacy.maskText(text, [sql ?? "", expected?.sql ?? ""], warehouse.dialect);
    return { ...diagnosis, gaps: diagnosis.gaps.map((gap) => ({ ...gap, evidence: gap.evidence.map(mask) })) };
  }
}

/** The warehouse's tables and the catalog's together, so that a column that only one of them has still resolves. */
function allKnownTables(schema: readonly TableSchema[], catalog: Catalog): TableSchema[] {
  // DataHub often has a name in lower case where the warehouse does not.
  const spelt = new Map([
    ...schema.map(({ name }) => [name.toLowerCase(), name] as const),
    ...schema.map(({ name }) => [name, name] as const),
  ]);
  return [
    ...groupBy(
      [...schema, ...catalog.tables],
      ({ name }) => spelt.get(name) ?? spelt.get(name.toLowerCase()) ?? name,
    ).values(),
  ].map(([first, second]) => ({
    ...first,
    columns: [...first.columns, ...(second?.columns ?? []).filter(({ name }) => !findNamed(first.columns, name))],
  }));
}

function blame(fault: Fault, reason: string): Diagnosis {
  return { fault, reason, gaps: [] };
}

async function suspectsOf(facts: Case, causes: readonly Gap[]): Promise<Named[]> {
  const suspects: Named[] = [];
  for (const rule of RULES.filter(({ besideCauses = false }) => besideCauses === causes.length > 0)) {
    for (const suspect of await rule.find(facts, causes)) suspects.push({ ...suspect, rule: rule.id });
  }
  return suspects;
}

async function decide(failure: Failure, facts: Case): Promise<Diagnosis> {
  const misspelt = await misspeltExpectation(facts);
  if (misspelt) return blame("suite", misspelt);
  const suspects = await suspectsOf(facts, []);
  const works = async (together: readonly Suspect[]): Promise<boolean> => {
    const result = await facts.probes.run(facts.editor.apply(together.map(({ experiment }) => experiment?.edit ?? [])));
    return result !== undefined && (await failure.expected?.accepts(result)) === true;
  };
  // Writing SQL back from its tree mends some slips of dialect, and that must not be credited to a suspect.
  if (failure.error && failure.expected && (await works([])))
    return blame("agent", "The agent's SQL is not valid in this dialect.");
  const confirmed = failure.expected ? await confirm(suspects, works) : [];
  const causes =
    confirmed.length > 0
      ? confirmed
      : unique(
          suspects.filter(({ evident }) => evident),
          evidentKey,
        );
  const changes = list(confirmed.map(({ experiment }) => experiment?.change ?? ""));

  const gaps = toGaps(
    causes.filter(({ statedIn }) => statedIn === undefined),
    changes,
  );
  if (gaps.length === 0) return withoutGap(failure, facts, causes[0]);
  const first = causes.find(({ statedIn }) => statedIn === undefined);
  const beside = toGaps(await suspectsOf(facts, gaps), "");
  return { fault: "catalog", reason: `${sentenceCase(first?.lack ?? "")}.`, gaps: [...gaps, ...beside] };
}

/** Without an experiment to choose between them, the first rule to speak of a column is the only one heard. */
function evidentKey(suspect: Named): unknown {
  return suspect.finding.kind === "values" && suspect.finding.needed.length > 0 ? suspect : gapName(suspect.target);
}

/** A sentence that opens with a table's name keeps that name's case. */
function sentenceCase(text: string): string {
  return /^(the|nothing) /.test(text) ? capitalise(text) : text;
}

function toGaps(suspects: readonly Named[], confirmedBy: string): Gap[] {
  return [...groupBy(suspects, ({ rule, target }) => gapKey({ rule, ...target })).values()].map((same) => {
    const [{ rule, target, finding, lack }] = same;
    const needed = same.flatMap((suspect) => (suspect.finding.kind === "values" ? suspect.finding.needed : []));
    const verdict = confirmedBy ? `With ${confirmedBy} the answer is right, and ${lack}.` : `${sentenceCase(lack)}.`;
    return {
      rule,
      ...target,
      confirmed: confirmedBy !== "",
      evidence: [...unique(same.flatMap(({ evidence }) => evidence)), verdict],
      finding: finding.kind === "values" ? { ...finding, needed } : finding,
    };
  });
}

function withoutGap(failure: Failure, { agent, expected, probes }: Case, stated: Named | undefined): Diagnosis {
  if (stated?.statedIn !== undefined) {
    const [name, passage] = [gapName(stated.target), oneLine(stated.statedIn)];
    if (failure.context !== null && !oneLine(failure.context).includes(passage)) {
      return blame("unknown", `The catalog has the fact about ${name}, and the agent's context left it out.`);
    }
    if ([stated.target.column, stated.target.table].includes(stated.statedIn))
      return blame("agent", `The name of ${name} said enough.`);
    return blame("agent", `The catalog already tells about ${name}: "${shorten(passage, 160)}"`);
  }
  if (failure.sql === null) return blame("unknown", "The agent declined, and no rule finds a fact that it lacked.");
  if (failure.error?.kind === "invalid") return blame("agent", "The agent's SQL is not valid.");
  if (failure.error) return blame("agent", "The agent's SQL is too costly to run.");
  if (probes.withheld)
    return blame("unknown", "A column that could explain this has personal or withheld values, so it was not probed.");
  const tables = (query: Analysis): string[] => query.tables.map(({ table }) => table);
  if (expected && tables(expected).every((table) => tables(agent).includes(table))) {
    const read = new Set(agent.uses.map(gapName));
    if (expected.uses.every((use) => read.has(gapName(use)))) {
      return blame("agent", "The agent found the right tables and columns, and built the wrong query from them.");
    }
  }
  return blame("unknown", "No rule finds a missing fact that explains this.");
}
