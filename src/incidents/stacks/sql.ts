import { oneLine } from "../../core/prose.js";
import { QUOTING } from "../../sql/quote.js";
import { plainSpelling } from "../check-sql.js";
import { OPTIONS, type Option } from "../choices.js";
import type { Plan } from "../plan.js";
import { selectsFor } from "../selects.js";
import type { Guard, Output } from "./output.js";

/** Plain CREATE VIEW, so that running it can replace nothing of the user's. */
export function sqlStack(plan: Plan, option: Option, guards: readonly Guard[]): Output {
  const { table, dialect, names } = plan;
  const selects = selectsFor(plan, option, plainSpelling(dialect));
  const view = (name: string, sql: string): string => `CREATE VIEW ${QUOTING[dialect].table(name)} AS\n${sql};`;
  const file = (ending: string, parts: readonly string[]) => ({
    path: `sql/${plan.fileStem}_${ending}.sql`,
    content: `${parts.join("\n\n")}\n`,
  });
  const views = selects && [
    `-- ${OPTIONS[option]}.`,
    view(selects.name, selects.kept),
    ...(selects.quarantined ? [view(names.quarantine, selects.quarantined)] : []),
  ];
  const queries = guards.map(({ name, sql }) => `-- ${oneLine(name).replace(/\p{Cc}/gu, " ")}\n${sql};`);
  return {
    files: [
      ...(views ? [file("views", views)] : []),
      ...(guards.length > 0 ? [file("guards", ["-- Each query gives 0 while its check holds.", ...queries])] : []),
    ],
    notes: selects
      ? [
          `Create the views, and point readers at ${selects.name}. The views leave ${table.name} as it is, so its check fails until it is corrected.`,
        ]
      : [],
  };
}
