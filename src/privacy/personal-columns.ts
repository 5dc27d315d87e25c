import type { Catalog, Table } from "../catalog/catalog.js";
import type { Copy } from "../catalog/contents.js";
import { groupBy } from "../core/collections.js";
import { findNamed, isUnnamedColumn, tablePath } from "../core/names.js";
import type { Definitions, TableSchema } from "../core/schema.js";
import { matchesAny } from "../core/scope.js";
import type { Origin } from "../sql/origins/origin.js";
import { type Place, placesInType, placesUnder } from "./contents.js";
import { isColumnPattern } from "./lists.js";
import type { PersonalNames } from "./names.js";

/** `untold`: nothing says whether it is personal, so it is withheld like one that is. */
export type Standing = "personal" | "untold" | "clear";

/** Fields are followed this deep, so that lineage which runs in a circle ends. */
const FIELD_DEPTH = 4;

interface Known {
  readonly stored: TableSchema | undefined;
  readonly listed: Table | undefined;
  readonly ofPeople: boolean;
}

/** Whether the values from one place are personal, by the catalog's labels and the warehouse's names and types. */
export class Standings {
  readonly #names: PersonalNames;
  readonly #listed: ReadonlyMap<string, readonly Table[]>;
  readonly #stored: ReadonlyMap<string, readonly TableSchema[]>;
  readonly #fields: ReadonlyMap<string, Definitions["fields"]>;
  readonly #copies: ReadonlyMap<string, readonly Copy[]>;
  readonly #excepted: readonly string[];
  readonly #known = new Map<string, Known>();
  readonly #standings = new Map<string, Standing>();
  readonly #own = new Map<string, boolean>();
  #personalNames: ReadonlySet<string> | undefined;

  constructor(
    names: PersonalNames,
    catalog: Catalog,
    stored: readonly TableSchema[],
    fields: Definitions["fields"],
    except: readonly string[],
  ) {
    this.#names = names;
    this.#listed = groupBy(catalog.tables, ({ name }) => name.toLowerCase());
    this.#stored = groupBy(stored, ({ name }) => name.toLowerCase());
    this.#fields = groupBy(fields, ({ table, column }) => `${table}\0${column}`);
    this.#copies = groupBy(catalog.copies ?? [], placeOf);
    this.#excepted = except.filter(isColumnPattern);
  }

  of(origin: Origin): Standing {
    const key = JSON.stringify(origin);
    const standing = this.#standings.get(key) ?? this.#decide(origin);
    this.#standings.set(key, standing);
    return standing;
  }

  /** Whether the user has said of this very column that it is not personal. A `*` for the column says less. */
  isExcepted(origin: Origin): boolean {
    return this.#matches(
      origin,
      this.#excepted.filter((pattern) => !pattern.endsWith("*")),
    );
  }

  /** Whether a field at this place in a column is personal by its name, by what holds it, or by the fields beside it. */
  isPersonalField(
    { table, column }: Origin,
    { path, type }: Pick<Place, "path" | "type">,
    others: readonly Pick<Place, "path">[],
  ): boolean {
    const holders = [column ?? "", ...path];
    const { ofPeople } = this.#about(table ?? "");
    return path.some((field, i) => {
      // A field inside `customer` is no more personal than a column of `customers`.
      if (i < path.length - 1 && this.#names.isOfPeople(field)) return false;
      const own = i === path.length - 1 ? type : "";
      const holder = holders[i] ?? "";
      // `billing.name` is `billing_name`.
      if (this.#names.isPersonal(field, own, ofPeople) || this.#names.isPersonal(`${holder} ${field}`, own))
        return true;
      if (!this.#names.isPersonal(field, own, true)) return false;
      const within = path.slice(0, i).map((name) => name.toLowerCase());
      return this.#names.isOfPeople(
        holder,
        placesUnder(others, within).map((other) => ({ name: other.path[i] ?? "" })),
      );
    });
  }

  stored(table: string | null): TableSchema | undefined {
    return table === null ? undefined : this.#about(table).stored;
  }

  /** The personal column whose values were stored in this one, if nothing else makes it personal. */
  copiedFrom(origin: Origin): Origin | undefined {
    // A view is followed by its own SQL, which is more recent than any import.
    if (!this.#copies.has(placeOf(origin)) || this.stored(origin.table)?.kind === "view") return undefined;
    if (this.isExcepted(origin) || this.#isPersonal(origin)) return undefined;
    const reached = new Map([["", origin]]);
    for (const copy of reached.values()) {
      for (const { from, labels } of this.#copies.get(placeOf(copy)) ?? []) {
        const fields = [...from.fields, ...(from.use === "copy" ? copy.fields : [])].slice(0, FIELD_DEPTH);
        const source = { ...from, fields, through: null };
        if (this.isExcepted(source)) continue;
        const key = JSON.stringify([source.table, source.column, fields]);
        if (!this.#own.has(key)) this.#own.set(key, this.#isPersonal(source));
        if (this.#own.get(key) || this.#names.marks(labels)) return source;
        reached.set(key, source);
      }
    }
    return undefined;
  }

  #decide(origin: Origin): Standing {
    const { table, column, through, use } = origin;
    if (this.isExcepted(origin)) return "clear";
    if (this.#isPersonal(origin) || this.copiedFrom(origin)) return "personal";
    if (this.#matches(origin, this.#excepted)) return "clear";
    // A word in an expression that names no column is a type, a unit or a lambda's parameter.
    if (table === null) return column === null || use === "copy" ? "untold" : "clear";
    if (isUnnamedColumn(column ?? "")) return "untold";
    const { stored, listed } = this.#about(table);
    const own = findNamed(listed?.columns ?? [], column ?? "");
    // An account is often granted a view and not its tables. No catalog of this account's can then say more of them.
    const onlyBehindView = !stored && !listed && through !== null && column !== null;
    return onlyBehindView || (own && !own.labelsHidden) ? "clear" : "untold";
  }

  #isPersonal(origin: Origin): boolean {
    const { table, column, fields } = origin;
    if (column !== null && table === null) return this.#names.isPersonal(column) || this.#anyIsCalled(column);
    if (table === null) return false;
    const { stored, listed } = this.#about(table);
    if (this.#names.marks([...(listed?.tags ?? []), ...(listed?.terms ?? [])])) return true;
    if (column === null) return false;
    // A foreign key holds the values of the column that it references.
    const referenced = [stored, listed]
      .flatMap((known) => known?.foreignKeys ?? [])
      .flatMap((key) =>
        key.columns.flatMap((own, i) => (own === column ? { table: key.table, column: key.references[i] ?? "" } : [])),
      );
    if ([{ table, column }, ...referenced].some((place) => this.#isMarked(place.table, place.column))) return true;
    const declared = this.#declared(table, column);
    const isField = placesUnder(declared, fields.slice(0, 1)).length > 0;
    const places = isField ? placesUnder(declared, fields) : declared;
    return [{ path: fields, type: "" }, ...places].some((place) => this.isPersonalField(origin, place, declared));
  }

  #isMarked(table: string, column: string): boolean {
    const { stored, listed, ofPeople } = this.#about(table);
    const own = findNamed(listed?.columns ?? [], column);
    const { name = column, type = "" } = findNamed(stored?.columns ?? [], column) ?? own ?? {};
    return (
      this.#names.marks([...(own?.tags ?? []), ...(own?.terms ?? [])]) || this.#names.isPersonal(name, type, ofPeople)
    );
  }

  #declared(table: string, column: string): Place[] {
    const { type = "" } = findNamed(this.stored(table)?.columns ?? [], column) ?? {};
    const composite = this.#fields.get(`${table}\0${column}`) ?? [];
    return [
      ...placesInType(type),
      ...composite.map(({ field }) => ({ path: field.split("."), type: "", hasContact: false })),
    ];
  }

  /** For a name that could not be placed in any table. */
  #anyIsCalled(column: string): boolean {
    this.#personalNames ??= new Set(
      [...this.#listed.values()]
        .flat()
        .flatMap(({ tags, columns }) =>
          columns.filter((own) => this.#names.marks([...tags, ...own.tags, ...own.terms])),
        )
        .map(({ name }) => name.toLowerCase()),
    );
    return this.#personalNames.has(column);
  }

  #matches({ table, column, through }: Origin, patterns: readonly string[]): boolean {
    const places = [...(table === null ? [] : [{ table, column: column ?? "*" }]), ...(through ? [through] : [])];
    return places.some((place) => matchesColumn(patterns, place.table, place.column));
  }

  #about(table: string): Known {
    const known = this.#known.get(table);
    if (known) return known;
    const stored = findNamed(this.#stored.get(table.toLowerCase()) ?? [], table);
    const listed = findNamed(this.#listed.get(table.toLowerCase()) ?? [], table);
    const about = { stored, listed, ofPeople: this.#names.isOfPeople(table, (stored ?? listed)?.columns) };
    this.#known.set(table, about);
    return about;
  }
}

function placeOf({ table, column }: Pick<Origin, "table" | "column">): string {
  return `${table}\0${column}`.toLowerCase();
}

/** A pattern may leave out the table's schema. */
export function matchesColumn(patterns: readonly string[], table: string, column: string): boolean {
  return matchesAny(patterns, `${table}.${column}`, `${tablePath(table).at(-1)}.${column}`);
}
