import { groupBy, unique } from "../../core/collections.js";
import { list } from "../../core/prose.js";
import { changesMeaning } from "../operation.js";
import { aliasOf, type BuildNode, modelName } from "./build.js";
import type { Cause, Hit } from "./cause.js";
import type { Tables } from "./compare/tables.js";

/** dbt's own ways to make each change without a break. `felt` are those that reach past the project's own code. */
export function adviceOn(causes: readonly Cause[], felt: readonly Cause[], tables: Tables, today: string): string[] {
  const ofModels = [...groupBy(causes, ({ pair }) => pair)].flatMap(([pair, own]) => {
    const { before, after } = pair ?? {};
    if (before?.resource_type !== "model") return [];
    const [name, has] = [modelName(before), (kind: RegExp) => own.some((one) => kind.test(one.kind) && !one.widens)];
    if (!after) return dropping(before, today);
    const versions = [...tables.builds.after.nodes.values()].filter((node) => node.name === after.name);
    const next = Math.max(1, ...versions.map(({ version }) => Number(version) || 1)) + 1;
    return [
      has(/^(drop-column|rename-column|change-type)$/) &&
        (before.hasContract || own.some((one) => felt.includes(one) && /-(column|type)$/.test(one.kind))) &&
        `Publish the change to ${name} as version ${next}. Keep today's columns in ${before.version ? `version ${before.version}` : `a version 1 with the alias ${aliasOf(before)}`}, and give that a deprecation_date.`,
      has(/^rename-table$/) &&
        `Keep "alias: ${aliasOf(before)}" on ${modelName(after)}, or leave a view of that name until its readers have moved.`,
      after.config.materialized === "incremental" &&
        has(/^(change|rename|add|drop)-(column|expression|rows|type)$|^replace$/) &&
        `${name} is incremental, so its old rows stay as they are until dbt gives it a full refresh.`,
    ];
  });
  const metrics = causes.filter(({ kind, object }) => object === "metric" && /^(drop|rename)/.test(kind));
  const names = list(metrics.map(({ table }) => table ?? ""));
  return unique([
    ...ofModels,
    names && `Keep ${names} until nothing asks for that. A derived metric can give a new one an old name.`,
    causes.some(changesMeaning) &&
      "Where a meaning changes, figures will no longer match those already reported. Give it a new name, or else update its description and its questions' expected answers.",
  ]).filter((line): line is string => !!line);
}

/** For a model that names a column which is gone. */
export function mending({ pair, stillNames, cause }: Hit): string {
  const now = cause.kind === "rename-column" ? `is now ${cause.to}` : "is gone";
  return `Mend ${pair.either.original_file_path}. It cannot be built while it names ${stillNames}, which ${now}.`;
}

function dropping(model: BuildNode, today: string): string {
  const [name, date] = [modelName(model), model.deprecation];
  if (!date) return `Give ${name} a deprecation_date first, and drop it once that has passed.`;
  return date > today
    ? `Keep ${name} until its deprecation_date, ${date}.`
    : `The deprecation_date of ${name}, ${date}, has passed. dbt leaves its table in the warehouse, so drop that too.`;
}
