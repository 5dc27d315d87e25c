import { posix } from "node:path";
import { stringify } from "yaml";
import { RefusedError } from "../../core/errors.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import { dbtRelation, jinjaString, verbatim } from "../../sql/jinja.js";
import { CheckSql, type Spelling } from "../check-sql.js";
import { OPTIONS } from "../choices.js";
import type { DbtNode } from "../incident.js";
import { modelName } from "../plan.js";
import { selectsFor } from "../selects.js";
import type { Chosen, Output, RepairFile } from "./output.js";

const ref = (name: string): string => `{{ ref(${jinjaString(name)}) }}`;

/**
 * Where the failing model can be rewritten, its SQL moves to a new model and its name goes to the checked rows, so that
 * its readers and its tests need no change. Anything else gets new models beside it.
 */
export function dbtStack(plan: Chosen): Output {
  const { table, dialect, names, dbtId, checks, option } = plan;
  const about = checks[0]?.dbt;
  const model = option !== "reshape" && about?.model?.exact ? about.model : undefined;
  const shared = configOf(about?.shared ?? {});
  const plainName = (name: string): string => verbatim(DIALECTS[dialect].quote.table(name));
  const spelling: Spelling = {
    dialect,
    escape: verbatim,
    parent(check) {
      const node = checks.find(({ name }) => name === check.name)?.dbt;
      if (node?.parent) return dbtRelation(node.parent);
      if (!node || !model) return plainName(check.demand.table);
      throw new RefusedError(
        "repair_circular",
        `${check.demand.table} is built from ${table.name}, so that model cannot read it.`,
      );
    },
  };
  const own = dbtId === null ? plainName(table.name) : dbtRelation(dbtId);
  const unchecked = modelName(names.unchecked);
  const selects = selectsFor(plan, option, spelling, model ? ref(unchecked) : own);
  const test = (name: string, sql: string): RepairFile => ({
    path: posix.join(about?.folders?.tests ?? "tests", "metamend", `${name}.sql`),
    content: `${shared}${sql}\n`,
  });
  if (!selects) {
    // A check that dbt runs already holds back what is built on the table.
    const sql = new CheckSql(table, spelling, own);
    const files = checks.flatMap((check, i) => {
      const failures = check.source !== "dbt" && sql.failures(check);
      const name = `${plan.fileStem}_${check.demand.kind}_${check.definition.slice(0, 6)}_${i + 1}`;
      return failures ? test(name, `SELECT failures\nFROM (\n${failures}\n) AS guard\nWHERE failures > 0`) : [];
    });
    const note = 'While the new tests fail, "dbt build" skips the models that read the table.';
    return { files, notes: files.length > 0 ? [note] : [] };
  }

  const folder = model ? posix.dirname(model.path) : posix.join(about?.folders?.models ?? "models", "metamend");
  const [kept, quarantine] = [modelName(selects.name), modelName(names.quarantine)];
  const file = (name: string, content: string): RepairFile => ({ path: posix.join(folder, `${name}.sql`), content });
  const checked = `-- ${OPTIONS[option]}.\n${selects.kept}\n`;
  const files: RepairFile[] = model
    ? [
        { path: model.path, before: model.text, content: `${model.config && `${model.config}\n\n`}${checked}` },
        file(unchecked, moved(model, unchecked, about?.shared)),
      ]
    : [file(kept, shared + checked)];
  const described = [
    model ? [unchecked, `${table.name}, before its checks.`] : [kept, `${table.name}. ${OPTIONS[option]}.`],
  ];
  if (selects.quarantined) {
    files.push(file(quarantine, `${shared}${selects.quarantined}\n`));
    described.push([quarantine, `The rows of ${table.name} that fail a check, with the first that each fails.`]);
    const rows = (relation: string): string => `(SELECT COUNT(*) FROM ${relation} AS counted)`;
    const sql = `-- The checks no longer see the bad rows. This fails if there are no others.
SELECT n AS quarantined
FROM (SELECT COUNT(*) AS n FROM ${ref(quarantine)} AS q) AS held
WHERE n > 0 AND n >= ${rows(selects.base)}`;
    files.push(test(`${quarantine}_is_not_everything`, sql));
  }
  const columns = plan.personal.map((name) => ({ name: verbatim(name), config: { tags: ["pii"] } }));
  const models = described.map(([name, description = ""]) => ({
    name,
    description: verbatim(description),
    ...(columns.length > 0 && { columns }),
  }));
  files.push({
    path: posix.join(folder, `_${selects.quarantined ? quarantine : kept}.yml`),
    content: stringify({ version: 2, models }, { lineWidth: 0, aliasDuplicateObjects: false }),
  });
  if (model)
    return {
      files,
      notes: [`The SQL of ${model.path} moves to ${unchecked}. Readers of ${table.name} need no change.`],
    };
  const unread = option !== "reshape" && about?.model;
  const why = unread ? `${unread.path} was not there to be read, or is behind a link` : about?.fixed;
  const notes = [
    `Point readers at ${kept}. No patch can safely change ${table.name} itself${why ? ` (${why})` : ""}, so its check fails until it is corrected.`,
    ...(unread
      ? ["The model is rewritten only where the command line reads the target folder inside its project."]
      : []),
  ];
  return { files, notes };
}

type Model = NonNullable<DbtNode["model"]>;

/** The model's own text under its new name. A later `config` overrides what would claim the old one. */
function moved({ text, config }: Model, name: string, shared: DbtNode["shared"] | undefined): string {
  const claims = {
    ...shared,
    ...(/\balias\b/.test(config) && { alias: name }),
    ...(/\bcontract\b/.test(config) && { contract: { enforced: false } }),
  };
  return Object.keys(claims).length > 0 ? `${text.trimEnd()}\n\n${configOf(claims)}` : text;
}

/** A line, or nothing where there is nothing to set. */
function configOf(config: Readonly<Record<string, unknown>>): string {
  const written = (value: unknown): string => {
    if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
    return typeof value === "string" ? jinjaString(value) : JSON.stringify(value);
  };
  const pairs = Object.entries(config).map(([key, value]) => `${key}=${written(value)}`);
  return pairs.length > 0 ? `{{ config(${pairs.join(", ")}) }}\n` : "";
}
