import { codeOf } from "../../core/errors.js";
import { tableName, tablePath, targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { mysql } from "../../sql/dialects/mysql.js";
import { type Ask, byTable, type Comment, type CommentScript, script } from "../comments.js";
import { type Declared, literal, readDeclared, restate } from "./mysql-columns.js";

const { quote } = mysql;
const MAX_CHARACTERS = { table: 2048, column: 1024 };

/**
 * Definitions are read and restated under these, since some modes hide parts of one and others change what it means.
 * The mode is strict, so that nothing is cut, and accepts all that a table can already hold.
 */
const SETTINGS = {
  sql_mode: "'STRICT_ALL_TABLES,ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION'",
  time_zone: "@@GLOBAL.time_zone",
};

export async function commentScript(comments: readonly Comment[], ask: Ask, mariaDb: boolean): Promise<CommentScript> {
  const refused = new Map(comments.flatMap((comment) => objection(comment).map((why) => [comment, why] as const)));
  const database = (await ask("SELECT DATABASE()"))[0]?.[0] ?? "";
  const [statements, copied]: [string[], string[]] = [[], []];
  const settings: Record<string, string> = { ...SETTINGS };
  const reading = switched({ ...SETTINGS, sql_quote_show_create: "1" });
  for (const sql of reading.on) await ask(sql);
  try {
    for (const [table, own] of byTable(comments.filter((comment) => !refused.has(comment)))) {
      const path = [database, ...tablePath(table)].slice(-2);
      const declared = await readDeclared(path, ask, mariaDb).catch(denied);
      const actions: string[] = [];
      for (const comment of own) {
        const action = await actionFor(comment, declared, ask);
        if ("why" in action) refused.set(comment, action.why);
        else actions.push(action.sql);
        if ("copies" in action && action.copies) copied.push(targetName(comment));
      }
      if (actions.length === 0) continue;
      // Without it, the first TIMESTAMP that has no default would be given one.
      if (actions.some((sql) => /^MODIFY .*` timestamp\b/s.test(sql))) settings.explicit_defaults_for_timestamp = "ON";
      if (declared?.versioned) settings.system_versioning_alter_history = "KEEP";
      statements.push(`ALTER TABLE ${quote.table(tableName(path))}\n  ${actions.join(",\n  ")}`);
    }
  } finally {
    await ask(reading.off);
  }
  const { on, off } = switched(settings);
  const slow = `To set the comment of ${list(copied)}, the server copies the whole table, and writes to it wait meanwhile.`;
  return {
    sql: script(["SET NAMES utf8mb4", ...on], statements, [off]),
    refused,
    notes: copied.length > 0 ? [slow] : [],
  };
}

function objection({ kind, column, text }: Comment): string[] {
  if (kind === "view") return ["MySQL and MariaDB keep no comments on views or their columns."];
  const [wide] = /[\u{10000}-\u{10FFFF}]/u.exec(text) ?? [];
  if (wide) return [`It has the character ${wide}, which the server's comments cannot hold.`];
  const what = column === null ? "table" : "column";
  const most = MAX_CHARACTERS[what];
  if (text.length <= most) return [];
  return [`It has ${count(text.length, "character")}, and a ${what}'s comment holds ${count(most, "character")}.`];
}

async function actionFor(
  { column, text }: Comment,
  declared: Declared | undefined,
  ask: Ask,
): ReturnType<typeof restate> {
  if (column === null) return { sql: `COMMENT = ${literal(text)}` };
  return declared ? restate(declared, column, text, ask) : { why: "The account may not see its table's definition." };
}

function denied(error: unknown): undefined {
  if (codeOf(error) !== "ER_TABLEACCESS_DENIED_ERROR") throw error;
}

/** The statements that give a session these settings, and the one that gives it back its own. */
function switched(settings: Readonly<Record<string, string>>): { on: string[]; off: string } {
  const set = (one: (name: string) => string): string => `SET ${Object.keys(settings).map(one).join(", ")}`;
  return {
    on: [set((name) => `@old_${name} = @@${name}`), set((name) => `${name} = ${settings[name]}`)],
    off: set((name) => `${name} = @old_${name}`),
  };
}
