import { oneLine } from "../../core/prose.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import { OPTIONS } from "../choices.js";
import type { Chosen, Output } from "./output.js";

/** Plain CREATE VIEW, so that running it can replace nothing of the user's. */
export function sqlStack({ table, dialect, names, fileStem, option, selects, guards }: Chosen): Output {
  const view = (name: string, sql: string): string => `CREATE VIEW ${DIALECTS[dialect].quote.table(name)} AS\n${sql};`;
  const file = (ending: string, parts: readonly string[]) => ({
    path: `sql/${fileStem}_${ending}.sql`,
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
