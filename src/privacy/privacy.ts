import type { Catalog } from "../catalog/catalog.js";
import type { ViewLineage } from "../catalog/lineage/views.js";
import { findNamed, sameName, type Target } from "../core/names.js";
import { oneLine, shorten } from "../core/prose.js";
import { type Dialect, typeFamily } from "../core/schema.js";
import type { Rows, Value } from "../core/values.js";
import { computed, type Origin, type Origins, originAt } from "../sql/origins/origin.js";
import { Tracer } from "../sql/origins/tracer.js";
import type { QueryFailure, Warehouse, WarehouseSchema } from "../warehouse/warehouse.js";
import { hasContact, keysIn, MASK, maskContacts, placesUnder, withoutValues } from "./contents.js";
import { KnownWords } from "./known-words.js";
import type { PrivacySettings } from "./lists.js";
import { PersonalNames } from "./names.js";
import { matchesColumn, type Standing, Standings } from "./personal-columns.js";
import { Samples } from "./samples.js";
import { EXPOSED, type Exposure, maskSteps, type StepTexts } from "./steps.js";

/** Hides what is personal in one row of a query's result. */
export type RowMask = (row: readonly Value[]) => Value[];

/** What is known to be personal today, for values that were screened when they were stored. Doubt adds nothing to that. */
export interface Hindsight {
  isPersonal(target: Target): boolean;
  /** For each column of a query's result. */
  personalIn(sql: string, columns: readonly string[]): boolean[];
  steps<S extends StepTexts>(steps: readonly S[], question: string): readonly S[];
}

const NO_DEFINITIONS = { views: [], generated: [], fields: [], routines: [] };
const MESSAGE_LENGTH = 400;

/**
 * The one place that decides whether a value may be shown, stored or sent to a model. That follows from where the
 * value comes from, and one whose origin cannot be told is withheld.
 */
export class Privacy {
  readonly #names: PersonalNames;
  readonly #standings: Standings;
  readonly #tracer: Tracer;
  readonly #samples: Samples | undefined;
  readonly #schema: WarehouseSchema | undefined;
  readonly #shown: readonly string[];
  readonly #words: { readonly dialect: Dialect; readonly known: KnownWords };

  /** With no warehouse, nothing tells what a view is made of, so its values are withheld. */
  constructor(
    catalog: Catalog,
    settings: PrivacySettings,
    dialect: Dialect,
    live?: { readonly warehouse: Warehouse; readonly schema: WarehouseSchema },
  ) {
    const schema = live?.schema ?? { ...NO_DEFINITIONS, tables: catalog.tables, outOfScope: [], defaultSchema: null };
    const tables = [...schema.tables, ...(schema.outOfScope ?? [])];
    this.#names = new PersonalNames(settings);
    this.#standings = new Standings(this.#names, catalog, tables, schema.fields, settings.except);
    this.#tracer = new Tracer(tables, schema, dialect, schema.defaultSchema);
    this.#samples = live && new Samples(live.warehouse);
    this.#schema = live?.schema;
    this.#shown = settings.showValues;
    this.#words = { dialect, known: new KnownWords(catalog) };
  }

  static async on(warehouse: Warehouse, catalog: Catalog, settings: PrivacySettings): Promise<Privacy> {
    return new Privacy(catalog, settings, warehouse.dialect, { warehouse, schema: await warehouse.schema() });
  }

  standing(table: string, column: string): Standing {
    const all = this.#tracer.column(table, column).map((origin) => this.#standings.of(origin));
    return (["personal", "untold"] as const).find((standing) => all.includes(standing)) ?? "clear";
  }

  /** The personal column that a table's column is made of, where that alone makes it personal. */
  copiedFrom(table: string, column: string): Target | undefined {
    const source = this.#standings.copiedFrom(originAt(table, column));
    return source?.table ? { table: source.table, column: source.column } : undefined;
  }

  /** Whether a column's values must stay out of evidence, prompts and drafts. */
  withholds(table: string, column: string): boolean {
    return this.standing(table, column) !== "clear" || !matchesColumn(this.#shown, table, column);
  }

  /** Whether any of these tags or terms marks data as personal. */
  marks(labels: readonly string[]): boolean {
    return this.#names.marks(labels);
  }

  /** For the rows of a query that gave these columns. */
  async rowMask(sql: string, { columns }: Pick<Rows, "columns">): Promise<RowMask> {
    const origins = this.#tracer.query(sql).result.aligned(columns);
    const hidden = await Promise.all(origins.map((own) => this.#hides(own)));
    return (row) =>
      row.map((value, i) => (value !== null && (hidden[i] ?? true) ? MASK : this.#maskValue(value, origins[i] ?? [])));
  }

  /** For what an agent says that it did. */
  async maskSteps<S extends StepTexts>(steps: readonly S[], question: string): Promise<S[]> {
    const exposures = await Promise.all(steps.map(({ sql }) => (sql === undefined ? sql : this.#exposure(sql))));
    return maskSteps(steps, { ...this.#words, question, exposures });
  }

  async #exposure(sql: string): Promise<Exposure> {
    const { result, read, comparisons } = this.#tracer.query(sql);
    // The rest of a query that was cut short may read anything.
    if (sql.endsWith("…") || read.some(({ table, column }) => table === null && column === null)) return EXPOSED;
    const doubted = comparisons.filter(({ origins }) => origins.some((one) => this.#standings.of(one) !== "clear"));
    return {
      // Its cells are not at hand, so a column that may hold documents or addresses is looked at.
      result: await this.#hides(computed(result.all)),
      read: await this.#hides(computed(read)),
      constants: doubted.flatMap(({ constants }) => constants),
    };
  }

  /** `views` stand in for the views' SQL, which only the warehouse has. */
  hindsight(views: readonly ViewLineage[]): Hindsight {
    const isPersonal = (origin: Origin, above: readonly ViewLineage[] = []): boolean => {
      const { table, column } = origin;
      const stored = this.#standings.stored(table);
      // A name that has left the catalog has lost its type and its neighbours, by which it may have been cleared.
      if (!stored || (column !== null && !findNamed(stored.columns, column))) return false;
      if (this.#standings.of(origin) === "personal") return true;
      const view = views.find((one) => sameName(one.view, stored.name) && !above.includes(one));
      if (!view || column === null) return false;
      const through = origin.through ?? { table: stored.name, column };
      return (view.links ?? []).some(
        ({ from, fromColumn = null, toColumn, steers }) =>
          !steers &&
          sameName(toColumn ?? "", column) &&
          isPersonal({ ...origin, table: from, column: fromColumn, through }, [...above, view]),
      );
    };
    return {
      isPersonal: ({ table, column }) => isPersonal(originAt(table, column)),
      personalIn: (sql, columns) =>
        this.#tracer
          .query(sql)
          .result.aligned(columns)
          .map((origins) => origins.some((origin) => isPersonal(origin))),
      steps: (steps, question) => {
        const has = (origins: Origins): boolean => origins.some((origin) => isPersonal(origin));
        const exposures = steps.map(({ sql }) => {
          if (sql === undefined) return undefined;
          const { result, read, comparisons } = this.#tracer.query(sql);
          const constants = comparisons.flatMap((one) => (has(one.origins) ? one.constants : []));
          return { result: has(result.all), read: has(read), constants };
        });
        return maskSteps(steps, { ...this.#words, question, exposures });
      },
    };
  }

  /** Masks contact details, and the constants that these queries compare with a personal column. */
  maskText(text: string, queries: readonly string[] = []): string {
    const constants = queries
      .flatMap((sql) => this.#tracer.query(sql).comparisons)
      .filter(({ origins }) => origins.some((origin) => this.#standings.of(origin) === "personal"))
      .flatMap((comparison) => comparison.constants.map((value) => value.replace(/^%|%$/g, "")))
      .filter((value) => value.length > 2);
    return [...new Set(constants)].reduce((safe, value) => safe.replaceAll(value, MASK), maskContacts(text));
  }

  /** For the error of another program's query on this table. It may quote any cell of it. */
  maskError(message: string, table: string): string {
    const columns = this.#standings.stored(table)?.columns ?? [];
    const isClear = columns.length > 0 && columns.every(({ name }) => this.standing(table, name) === "clear");
    return isClear ? maskContacts(message) : withoutValues(message);
  }

  /**
   * The same warehouse, whose errors are one short line that quotes nothing personal. Its rows are untouched, and its
   * schema is the one that this was set up on.
   */
  screening(warehouse: Warehouse): Warehouse {
    return {
      dialect: warehouse.dialect,
      schema: async () => this.#schema ?? warehouse.schema(),
      writeAccess: () => warehouse.writeAccess(),
      commentScript: (comments) => warehouse.commentScript(comments),
      close: () => warehouse.close(),
      query: async (sql, limits) => {
        const result = await warehouse.query(sql, limits);
        return result.ok ? result : { ...result, message: await this.#screen(result, sql) };
      },
    };
  }

  async #screen({ message, whileReading }: QueryFailure, sql: string): Promise<string> {
    const read = whileReading ? this.#tracer.query(sql).read : [];
    // A routine can raise any text at all.
    if (read.some(({ table, column }) => table === null && column === null)) return `The engine's message is ${MASK}.`;
    const safe = (await this.#hides(computed(read))) ? withoutValues(message) : this.maskText(message, [sql]);
    return shorten(oneLine(safe), MESSAGE_LENGTH);
  }

  async #hides(origins: Origins): Promise<boolean> {
    if (origins.some((origin) => this.#standings.of(origin) !== "clear")) return true;
    // A view's own column is only looked at where the tables behind it cannot be.
    const behindView = origins.some(({ table, through }) => through && !this.#standings.stored(table));
    for (const origin of origins) {
      const kind = this.#standings.stored(origin.table)?.kind;
      if ((kind === "table" || (kind === "view" && behindView)) && (await this.#isDisguised(origin))) return true;
    }
    return false;
  }

  /** A stored value shows its own keys and addresses. One that is computed or picked from it may not, so its column is looked at. */
  async #isDisguised(origin: Origin): Promise<boolean> {
    const { table, column, fields, use } = origin;
    if (table === null || column === null || use === "test" || this.#standings.isExcepted(origin)) return false;
    if (use === "copy" && fields.length === 0) return false;
    const { type = "" } = findNamed(this.#standings.stored(table)?.columns ?? [], column) ?? {};
    if (!["text", "other"].includes(typeFamily(type))) return false;
    const places = await this.#samples?.placesIn(table, column);
    if (!places) return true;
    const picked = placesUnder(places, fields);
    if ([{ path: fields, type: "" }, ...picked].some((place) => this.#standings.isPersonalField(origin, place, places)))
      return true;
    // No sampled row says whose name this is.
    if (picked.length === 0) return this.#names.isPersonal(fields.at(-1) ?? "", "", true);
    // Rows that were not sampled may have other keys, so a document is only ever taken apart by name.
    return use === "compute" && picked.some(({ path, hasContact }) => hasContact || path.length > fields.length);
  }

  #maskValue(value: Value, origins: Origins): Value {
    const text = typeof value === "object" && value?.type === "nested" ? value.text : value;
    if (typeof text !== "string" || (origins.length > 0 && origins.every((one) => this.#standings.isExcepted(one))))
      return value;
    const holders = origins.length > 0 ? origins : [originAt(null, null)];
    const keys = keysIn(text);
    const hasPersonalKey = (origin: Origin): boolean => {
      const places = keys.map((key) => ({ path: [...origin.fields, key], type: "" }));
      return places.some((place) => this.#standings.isPersonalField(origin, place, places));
    };
    if (holders.some(hasPersonalKey)) return MASK;
    return hasContact(text) ? maskContacts(text) : value;
  }
}
