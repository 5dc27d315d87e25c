import type { Catalog, Column, Table } from "../../catalog/catalog.js";
import { markerIn } from "../../claims/kinds/sentinel.js";
import { factorIn, storedUnitIn } from "../../claims/kinds/unit.js";
import { phrasesIn } from "../../claims/text.js";
import { tablePath } from "../../core/names.js";
import { isKey, type TypeFamily, typeFamily } from "../../core/schema.js";
import { stems } from "../../core/words.js";
import type { Quoting } from "../../sql/quoting.js";
import { type Sentence, spell, use, type Word } from "./sentence.js";

export type Field = { readonly table: Table; readonly column: Column; readonly family: TypeFamily };
/** A piece of SQL and the tables that it reads. */
export type Fragment = { readonly sql: string; readonly tables: readonly Table[] };

/** Phrases that a description puts in double quotes, such as `Use this for "sales"`, are other names. So are a column's terms. */
function aliases(item: Table | Column): string[] {
  return [...phrasesIn(item.description), ...("type" in item ? item.terms : [])];
}

function fieldOf(table: Table, column: Column): Field {
  const family = typeFamily(column.type);
  return { table, column, family: family === "text" && /(^|_)(at|on|date)$/i.test(column.name) ? "time" : family };
}

/** Links a question's words to the tables and columns of its context. */
export class Linker {
  readonly fields: readonly Field[];
  /** The tables that the question names, in its order, with the words that name them. */
  readonly named: readonly { readonly table: Table; readonly words: readonly Word[] }[];
  readonly tableWords: readonly Word[];

  constructor(
    readonly catalog: Catalog,
    readonly sentence: Sentence,
    readonly quote: Quoting,
  ) {
    this.fields = catalog.tables.flatMap((table) => table.columns.map((column) => fieldOf(table, column)));
    const found = [aliases, (table: Table): string[] => tablePath(table.name).slice(-1)]
      .flatMap((namesOf) => catalog.tables.flatMap((table) => namesOf(table).map((name) => ({ table, name }))))
      .map(({ table, name }) => ({ table, words: sentence.find(name) }))
      .sort((a, b) => b.words.length - a.words.length);
    this.named = found
      .filter((own) => own === found.find(({ words }) => words.some((word) => own.words.includes(word))))
      .sort((a, b) => (a.words[0]?.index ?? 0) - (b.words[0]?.index ?? 0));
    this.tableWords = this.named.flatMap(({ words }) => words);
  }

  table(among: readonly Word[]): Table | undefined {
    return this.named.findLast(({ words }) => words.some((word) => among.includes(word)))?.table;
  }

  /** The column that these words best fit, by its other names, its name and its description. Marks the words. */
  column(among: readonly Word[], family?: TypeFamily): Field | undefined {
    const free = among.filter((word) => !word.used);
    const scored = this.fields.flatMap((field) => {
      const { table, column } = field;
      const unwantedKey = isKey(table, column.name) && field.family !== "text" && !/\bids?\b/i.test(spell(free));
      if (unwantedKey || field.family !== (family ?? field.family)) return [];
      const own = stems(column.name).filter((part) => !/^(is|ha|at|on|of|in)$/.test(part));
      const hits = free.filter((word) => own.includes(word.stem));
      // A table's name counts for a column only where it is all of that column's name, in another table.
      const exact = hits.length === own.length && table !== this.table(among);
      const telling = hits.filter((word) => exact || !this.tableWords.includes(word));
      const alias = aliases(column).flatMap((name) => this.sentence.find(name, among));
      const text = this.sentence.shared(column.description.replace(/`[^`]*`|\bnot \S+/g, ""));
      const described = free.filter((word) => text.includes(word) && !this.tableWords.includes(word));
      const fit = (telling.length + Math.sign(alias.length)) * 3 + described.length * 0.4;
      const place = this.named.findIndex((other) => other.table === table);
      const near = table === this.table(among) ? 5 : place < 0 ? 0 : 4 - place * 0.25;
      const score = fit - (own.length - hits.length) * 0.5 + (telling.length + alias.length > 0 ? near : near / 4);
      return fit > 0 ? { field, score, words: [...alias, ...hits, ...described] } : [];
    });
    const [best] = scored.sort((a, b) => b.score - a.score);
    use(best?.words ?? []);
    return best?.field;
  }

  /** The column that stands for a table's row, such as its name. */
  label(table: Table): Field | undefined {
    const rank = ({ column, family }: Field): number =>
      [/"names?"/.test(column.description), /^name$/i.test(column.name), /name|title/i.test(column.name)]
        .concat(family === "text", true)
        .indexOf(true);
    return this.fields.filter((field) => field.table === table).sort((a, b) => rank(a) - rank(b))[0];
  }

  test({ table, column }: Field, test: string): Fragment {
    return { sql: `${this.quote.column(table.name, column.name)} ${test}`.trim(), tables: [table] };
  }

  /** For a column of a table that is not among these, its namesake in one that is. */
  within(tables: readonly Table[], given: Fragment): Fragment {
    const own = this.fields.find((field) => !tables.includes(field.table) && this.test(field, "").sql === given.sql);
    const twin =
      own && this.fields.find(({ table, column }) => tables.includes(table) && column.name === own.column.name);
    return twin ? this.test(twin, "") : given;
  }

  /** The column as SQL, in the unit that its description says people want, unless they ask for the stored one. */
  fragment(field: Field): Fragment {
    const { name, description } = field.column;
    const [factor, stored, marker] = [
      factorIn(`${name} ${description}`),
      storedUnitIn(description),
      markerIn(description),
    ];
    const scaled = factor && field.family === "number" && this.sentence.shared(stored).length === 0;
    use(this.sentence.shared(stored));
    const plain = this.test(field, "");
    const sql = marker ? `NULLIF(${plain.sql}, ${marker})` : plain.sql;
    return { ...plain, sql: scaled ? `${sql} ${factor.operator} ${factor.by}.0` : sql };
  }

  /** SQL that the catalog's text gives, with the tables that it names or whose columns it names. */
  quoted(sql: string): Fragment {
    const tables = this.catalog.tables.filter(({ name }) =>
      ` ${sql}`.replace(/\(/g, " ").includes(` ${this.quote.table(name)}.`),
    );
    const owner = this.fields.find(({ column }) => sql.split(/\W+/).includes(column.name))?.table;
    return { sql, tables: tables.length > 0 || !owner ? tables : [owner] };
  }
}
