import type { Wording } from "../catalog/import/wording.js";
import { appendSentence } from "../core/prose.js";
import { sentences } from "./form.js";
import { join } from "./kinds/join.js";
import { superseded } from "./kinds/superseded.js";
import { sayStored } from "./kinds/values.js";
import { sayMetric } from "./metric.js";
import { code } from "./text.js";

export const IMPORT_WORDING: Wording = {
  values(column, values) {
    const stored = values.map((value) => ({ ...value, rows: 0 }));
    const needed = [{ values: values.slice(0, 1), meaning: null }];
    return sayStored({ kind: "values", ...column, stored, distinct: stored.length, needed }, "").join(" ");
  },
  join: (from, to, condition, isUnique) =>
    join.say({ kind: "join", ...from, to, condition, isUnique, columns: [], notOn: [] }, "") ?? "",
  superseded: (insteadOf, table, deprecatedOn) =>
    sentences(
      deprecatedOn && `Deprecated, and supported until ${deprecatedOn}.`,
      table &&
        superseded.sayElsewhere?.({ kind: "superseded", table, column: null, insteadOf, phrases: [], stopped: null })
          ?.text,
    ),
  prerelease: (current) => `This is a prerelease, and the current version is ${current}.`,
  element: (kind, name, sql, description) =>
    appendSentence(sql ? `The ${kind} ${name} is ${code(sql)}.` : `The ${kind} ${name} is taken from it.`, description),
  metric: sayMetric,
};
