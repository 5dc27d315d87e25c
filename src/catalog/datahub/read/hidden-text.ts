import type { Change } from "../../facts.js";
import { describing } from "../write/placement.js";
import { sentTo } from "../write/sent-texts.js";
import type { View } from "./view.js";

export interface Hiding {
  /** Clears the edit, so that the ingested text shows again. */
  readonly change: Change;
  /** The ingested text when the edit was made. */
  readonly was: string;
}

/** In DataHub an edit hides the ingested text for good, however often the team rewrites that at its source. */
export function hiddenText({ tables, sent }: View): Hiding[] {
  return tables.flatMap(({ name: table, datasets }) =>
    datasets.flatMap((dataset) =>
      [dataset, ...dataset.fields].flatMap((item) => {
        const { ingested, edited, fieldPath } = item;
        const own = sentTo(sent, dataset.urn, fieldPath);
        const hides = edited && ingested && edited !== ingested && own?.texts.includes(edited);
        if (!own || !hides || own.ingested === ingested) return [];
        return {
          change: { ...describing(table, dataset, item), before: edited, after: ingested },
          was: own.ingested ?? "",
        };
      }),
    ),
  );
}
