import { MIGRATION_SQL } from "../../sql/dialects/index.js";
import type { Token } from "../../sql/tokens.js";
import type { Operation, Statement, Unread } from "../operation.js";
import { Cursor, NotUnderstood } from "./cursor.js";
import type { MigrationDialect } from "./dialect.js";
import { isDumpSetting, takesHarmless } from "./harmless.js";
import { Ledger } from "./ledger.js";
import { isBookkeeping, readWrite } from "./rows.js";
import { Scope } from "./scope.js";
import { checkWhole, splitScript } from "./script.js";
import { readStatement } from "./statement.js";
import type { KnownTables, Step } from "./step.js";

/** A statement as it is written, with what it does under the names that hold at that point. */
export interface Passage {
  readonly statement: Statement;
  readonly tokens: readonly Token[];
  readonly steps: readonly Step[];
}

export interface Migration {
  /** The text that the tokens point into. */
  readonly source: string;
  /** Every statement, read or not, but for writes to a migration tool's own table. */
  readonly passages: readonly Passage[];
  /** The net effect: a name that is changed twice has one operation, with the last name. */
  readonly operations: readonly Operation[];
  readonly unread: readonly Unread[];
  /** Statements that change nothing which was there to be read, such as an index or a new table. */
  readonly harmless: readonly Statement[];
  /** The names that it writes in quotes. */
  readonly quoted: readonly string[];
  readonly notes: readonly string[];
}

export async function readMigration(sql: string, dialect: MigrationDialect, tables: KnownTables): Promise<Migration> {
  const rules = MIGRATION_SQL[dialect].migrations;
  const { source, statements, ...script } = splitScript(sql, rules);
  const ledger = new Ledger(tables);
  const scope = new Scope(rules, (table) => ledger.isInUse(table));
  const [unread, read]: [Unread[], Statement[]] = [[], []];

  const attempt = async (statement: Statement, work: () => Promise<void>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error;
      unread.push({ ...statement, reason: error.message || "This form of statement is not one that Metamend reads." });
    }
  };
  const passages: Passage[] = [];
  for (const { statement, tokens } of statements) {
    const before = unread.length;
    const steps: Step[] = [];
    passages.push({ statement, tokens, steps });
    await attempt(statement, async () => {
      if (isDumpSetting(tokens, source)) return;
      checkWhole(tokens);
      const cursor = new Cursor(tokens, source, rules);
      if (scope.takes(cursor) || takesHarmless(cursor)) return;
      if (cursor.sees("insert", "update", "delete", "truncate", "merge")) {
        const write = readWrite(cursor);
        if (isBookkeeping(write.table)) return void passages.pop();
        const copies = await Promise.all(write.copies.map((one) => scope.find(one)));
        return ledger.write({ ...write, table: await scope.find(write.table), copies });
      }
      steps.push(...readStatement(cursor, rules.readAs));
      for (const step of steps) await attempt(statement, async () => ledger.add(await inScope(step, scope), statement));
    });
    if (unread.length === before) read.push(statement);
  }
  const { operations, acting } = ledger.close();
  return {
    ...{ source, passages, operations },
    unread: [...unread, ...script.unread],
    harmless: read.filter((statement) => !acting.has(statement)),
    quoted: statements.flatMap(({ tokens }) => tokens.flatMap(({ kind, value }) => (kind === "quoted" ? value : []))),
    notes: [...script.notes, ...scope.notes],
  };
}

async function inScope(step: Step, scope: Scope): Promise<Step> {
  const { kind, table, to, copies, temporary, conditional } = step;
  const makes = kind === "create" || (kind === "replace" && conditional);
  return {
    ...step,
    table: temporary ? scope.temporary(table) : makes ? scope.place(table) : await scope.find(table),
    to: kind === "swap" ? await scope.find(to ?? "") : to,
    ...(copies && { copies: await Promise.all(copies.map((one) => scope.find(one))) }),
  };
}
