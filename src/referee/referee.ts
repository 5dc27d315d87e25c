import type { Catalog } from "../catalog/catalog.js";
import { groupBy } from "../core/collections.js";
import { findNamed, sameName, targetName } from "../core/names.js";
import { count, list } from "../core/prose.js";
import type { TableSchema } from "../core/schema.js";
import type { Privacy } from "../privacy/privacy.js";
import { analyse } from "../sql/analyse.js";
import { Editor } from "../sql/edit.js";
import { loadParser, UnreadableSql } from "../sql/parser.js";
import type { QueryResult, Warehouse } from "../warehouse/warehouse.js";
import { Deadline, PastDeadline } from "./deadline.js";
import { decide, type Study } from "./decide.js";
import { blame, type Diagnosis, type OpenIncident } from "./diagnosis.js";
import type { Failure } from "./failure.js";
import { unexplainedPhrases } from "./phrases.js";
import { Probes } from "./probes.js";

/** Parsing cannot be interrupted, so this is what holds it within the deadline. */
const MAX_SQL_LENGTH = 100_000;

export interface RefereeSetup {
  readonly warehouse: Warehouse;
  readonly catalog: Catalog;
  readonly privacy: Privacy;
  readonly limits: Readonly<Record<"querySeconds" | "probeSeconds" | "diagnosisSeconds", number>>;
  readonly incidents?: readonly OpenIncident[] | undefined;
}

/** Names the fault behind a failure by rules and experiments, never with a model. One serves a whole run. */
export class Referee {
  readonly #setup: RefereeSetup;
  readonly #cache = new Map<string, Promise<QueryResult>>();
  #schema: readonly TableSchema[] | undefined;
  #known: readonly TableSchema[] | undefined;

  constructor(setup: RefereeSetup) {
    this.#setup = setup;
  }

  async diagnose(failure: Failure): Promise<Diagnosis> {
    if (failure.error?.kind === "refused")
      return blame("not-read-only", "The agent wrote something other than one read-only query.");
    if ([failure.sql, failure.expected?.sql].some((sql) => (sql?.length ?? 0) > MAX_SQL_LENGTH))
      return blame("not-analysed", `A query of more than ${count(MAX_SQL_LENGTH, "character")} is not analysed.`);
    const { diagnosisSeconds } = this.#setup.limits;
    const deadline = new Deadline(diagnosisSeconds);
    try {
      const study = await this.#prepare(failure, deadline);
      const facts = study(failure.sql ?? "SELECT NULL");
      const read = [facts?.agent, facts?.expected]
        .flatMap((analysis) => analysis?.tables ?? [])
        .map(({ table }) => table);
      const diagnosis = facts && (await decide(failure, facts, study));
      // An experiment that the deadline cut short has shown nothing, so nobody is cleared or blamed on its account.
      if (diagnosis?.fault !== "catalog") deadline.allow();
      if (diagnosis) return this.#withIncidents(this.#mask(diagnosis, failure), read);
    } catch (error) {
      if (error instanceof PastDeadline)
        return blame(
          "not-analysed",
          `The diagnosis was stopped after ${diagnosisSeconds} s (limits.diagnosisSeconds).`,
        );
      // A RangeError is a query nested deeper than the stack.
      if (!(error instanceof UnreadableSql || error instanceof RangeError)) throw error;
    }
    return failure.error?.kind === "invalid"
      ? blame("invalid-sql", "The agent's SQL is not valid.")
      : blame("not-analysed", "The agent's SQL could not be analysed.");
  }

  async #prepare(failure: Failure, deadline: Deadline): Promise<Study> {
    const { warehouse, catalog, privacy, limits } = this.#setup;
    const { question, assumptions, context } = failure;
    const parser = await loadParser(warehouse.dialect);
    this.#schema ??= (await warehouse.schema()).tables;
    this.#known ??= allKnownTables(this.#schema, catalog);
    const [schema, tables] = [this.#schema, this.#known];
    const expected = failure.expected?.sql === undefined ? undefined : analyse(failure.expected.sql, tables, parser);
    const probes = new Probes({
      warehouse,
      privacy,
      seconds: limits.probeSeconds,
      diagnosis: { deadline, querySeconds: limits.querySeconds },
      cache: this.#cache,
    });
    const shared = { question, assumptions, context, expected, catalog, schema, probes, privacy, parser };
    return (sql) => {
      const agent = analyse(sql, tables, parser);
      return (
        agent && {
          ...shared,
          agent,
          phrases: unexplainedPhrases(question, catalog, agent, expected),
          invalid: failure.error?.kind === "invalid",
          checkable: failure.expected !== undefined,
          factor: failure.expected?.difference?.factor ?? undefined,
          editor: new Editor(agent, parser),
        }
      );
    };
  }

  /** The fault stands as it was found. Bad rows may be a second cause. */
  #withIncidents(diagnosis: Diagnosis, read: readonly string[]): Diagnosis {
    const incidents = (this.#setup.incidents ?? []).filter(({ table }) => read.some((name) => sameName(name, table)));
    if (incidents.length === 0) return diagnosis;
    const named = incidents
      .slice(0, 3)
      .map((incident) => `${incident.id} (${incident.check} on ${targetName(incident)})`);
    const said = `It reads data with ${incidents.length > 1 ? `${incidents.length} open incidents, among them` : "the open incident"} ${list(named)}.`;
    return { ...diagnosis, reason: `${diagnosis.reason} ${said}`, incidents };
  }

  /** Probes never read a personal column, but an agent's assumption may quote a value from the question. */
  #mask(diagnosis: Diagnosis, { sql, expected }: Failure): Diagnosis {
    const { privacy } = this.#setup;
    const mask = (text: string): string => privacy.maskText(text, [sql ?? "", expected?.sql ?? ""]);
    const gaps = diagnosis.gaps.map((gap) => ({ ...gap, evidence: gap.evidence.map(mask) }));
    return { ...diagnosis, reason: mask(diagnosis.reason), gaps };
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
