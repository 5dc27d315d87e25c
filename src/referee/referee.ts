import type { Catalog } from "../catalog/catalog.js";
import { withDeclared } from "../catalog/declared.js";
import { metricsNamed } from "../claims/metric.js";
import { groupBy } from "../core/collections.js";
import { type Audience, OutageError, pastLimit, withStep } from "../core/errors.js";
import { findNamed, sameName, targetName } from "../core/names.js";
import { count, list } from "../core/prose.js";
import type { TableSchema } from "../core/schema.js";
import type { Privacy } from "../privacy/privacy.js";
import type { Known } from "../sql/atoms/blocks.js";
import { type Reading, readQuery } from "../sql/atoms/reading.js";
import { DIALECTS } from "../sql/dialects/index.js";
import type { QueryResult, Warehouse } from "../warehouse/warehouse.js";
import { lookedUpIn } from "./behind/looked-up.js";
import { fruitlessSearches, seenWithSteps } from "./causes/steps-taken.js";
import { Deadline, PastDeadline } from "./deadline.js";
import { decide, type Study } from "./decide.js";
import { blame, type Diagnosis, type Gap, type LookedUp, type OpenIncident } from "./diagnosis.js";
import { phrasesIn } from "./evidence/clues.js";
import { Peers } from "./evidence/peers.js";
import { Probes } from "./evidence/probes.js";
import { Lab } from "./experiments/lab.js";
import { lackedConditions } from "./experiments/lacked.js";
import type { Failure } from "./failure.js";
import { phrasesInTalk } from "./language/talk.js";

/** Parsing cannot be interrupted, so this is what holds it within the deadline. */
const MAX_SQL_LENGTH = 100_000;

/** The fields of a claim that hold a question's or an agent's own words. */
const FROM_PEOPLE = ["value", "meaning", "phrase", "sql"];

export interface RefereeSetup {
  readonly warehouse: Warehouse;
  readonly catalog: Catalog;
  readonly privacy: Privacy;
  readonly limits: Readonly<Record<"querySeconds" | "probeSeconds" | "diagnosisSeconds", number>>;
  readonly incidents?: readonly OpenIncident[] | undefined;
  readonly audience?: Audience;
}

/** Names the fault behind a failure by rules and experiments, never with a model. One serves a whole run. */
export class Referee {
  readonly #setup: RefereeSetup;
  readonly #cache = new Map<string, Promise<QueryResult>>();
  /** Of expected queries, which are evidence for one another. */
  readonly #readings = new Map<string, Reading | undefined>();
  #world: { readonly schema: readonly TableSchema[]; readonly known: Known } | undefined;

  constructor(setup: RefereeSetup) {
    this.#setup = { ...setup, catalog: withDeclared(setup.catalog) };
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
      const facts = await study(failure.sql ?? "SELECT NULL");
      const read = [facts?.agent, facts?.expected].flatMap((query) => query?.tables ?? []).map(({ table }) => table);
      const diagnosis = facts && (await decide(failure, facts, study));
      // An experiment that the deadline cut short has shown nothing, so nobody is cleared or blamed on its account.
      if (diagnosis?.fault !== "catalog") deadline.allow();
      if (diagnosis) return this.#withIncidents(this.#mask(diagnosis, failure), read);
    } catch (error) {
      if (error instanceof PastDeadline)
        return blame(
          "not-analysed",
          withStep(
            `The diagnosis was stopped after ${diagnosisSeconds} s.`,
            pastLimit("diagnosisSeconds"),
            this.#setup.audience,
          ),
        );
      // A RangeError is a query nested deeper than the stack.
      if (!(error instanceof RangeError)) throw error;
    }
    return failure.error?.kind === "invalid"
      ? blame("invalid-sql", "The agent's SQL is not valid.")
      : blame("not-analysed", "The agent's SQL could not be analysed.");
  }

  /**
   * The gaps behind a right answer. `tried` has the SQL of each of its steps, where there is any, and `context` is only
   * the agent's own text. Nothing that goes wrong here costs the pass.
   */
  async behind(pass: Failure, tried: readonly (string | undefined)[]): Promise<LookedUp[]> {
    const { sql, expected } = pass;
    if (sql === null || !expected) return [];
    const deadline = new Deadline(this.#setup.limits.diagnosisSeconds);
    try {
      const study = await this.#prepare({ ...pass, expected: { ...expected, sql } }, deadline);
      const read = (text: string | undefined): Reading | undefined => {
        deadline.allow();
        return text && text.length <= MAX_SQL_LENGTH && this.#world ? readQuery(text, this.#world.known) : undefined;
      };
      const looks = tried.map(read).flatMap((query, i) => (query ? { step: i + 1, query } : []));
      const facts = looks.length > 0 && sql.length <= MAX_SQL_LENGTH ? await study(sql) : undefined;
      if (!facts?.expected) return [];
      const gaps = await lookedUpIn({
        ...facts,
        expected: facts.expected,
        reference: read(expected.sql),
        looks,
        study,
      });
      // An experiment that the deadline cut short has not shown that a fact matters.
      deadline.allow();
      const queries = [sql, expected.sql ?? "", ...looks.map(({ query }) => query.text)];
      return gaps.map((gap) => masked(gap, (text) => this.#setup.privacy.maskText(text, queries)));
    } catch (error) {
      if ([PastDeadline, RangeError, OutageError].some((kind) => error instanceof kind)) return [];
      throw error;
    }
  }

  async #prepare(failure: Failure, deadline: Deadline): Promise<Study> {
    const { warehouse, catalog, privacy, limits } = this.#setup;
    const { question, talk, assumptions } = failure;
    const { dialect } = warehouse;
    if (!this.#world) {
      const { tables, views } = await warehouse.schema();
      this.#world = { schema: tables, known: { dialect, tables: allKnownTables(tables, catalog), views } };
    }
    const { schema, known } = this.#world;
    const read = (sql: string): Reading | undefined => {
      if (!this.#readings.has(sql))
        this.#readings.set(sql, sql.length > MAX_SQL_LENGTH ? undefined : readQuery(sql, known));
      return this.#readings.get(sql);
    };
    const expected = failure.expected?.sql === undefined ? undefined : read(failure.expected.sql);
    const shared = {
      ...{ question, assumptions, expected, catalog, schema, privacy, dialect },
      talk,
      metrics: metricsNamed(catalog, question).map((metric) => ({
        metric,
        reading: metric.query ? read(metric.query) : undefined,
      })),
      before: talk?.earlier.flatMap(({ sql }) => (sql !== null && read(sql)) || []),
      context: seenWithSteps(failure, catalog),
      searched: fruitlessSearches(failure).map(({ words }) => words),
      quote: DIALECTS[dialect].quote,
      invalid: failure.error?.kind === "invalid",
      checkable: failure.expected !== undefined,
      factor: failure.expected?.difference?.factor ?? undefined,
      peers: new Peers(failure.others, read, known.views),
      probes: new Probes({ warehouse, privacy, seconds: limits.probeSeconds, deadline, cache: this.#cache }),
      lab: new Lab({
        warehouse,
        schema,
        deadline,
        querySeconds: limits.querySeconds,
        accepts: failure.expected?.accepts,
      }),
    };
    return async (sql) => {
      const agent = readQuery(sql, known);
      if (!agent) return undefined;
      const facts = {
        ...shared,
        agent,
        phrases: phrasesInTalk(failure, (text) => phrasesIn(text, catalog, expected ?? agent)),
      };
      return { ...facts, lacked: await lackedConditions(facts) };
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
    return { ...diagnosis, reason: mask(diagnosis.reason), gaps: diagnosis.gaps.map((gap) => masked(gap, mask)) };
  }
}

function masked<G extends Gap>(gap: G, mask: (text: string) => string): G {
  return {
    ...gap,
    evidence: gap.evidence.map(mask),
    finding: JSON.parse(JSON.stringify(gap.finding), (key, value: unknown) =>
      typeof value === "string" && FROM_PEOPLE.includes(key) ? mask(value) : value,
    ),
  };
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
