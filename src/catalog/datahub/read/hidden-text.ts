import type { Change } from "../../facts.js";
import { layersOf } from "../shapes.js";
import { columnName } from "../urns.js";
import { sentTo } from "../write/sent-texts.js";
import type { View } from "./view.js";

export interface Hiding {
  /** Clears the edit, so that the ingested text shows again. */
  readonly change: Change & { readonly table: string };
  /** The ingested text when the edit was made. */
  readonly was: string;
}

/** In DataHub an edit hides the ingested text for good, however often the team rewrites that at its source. */
export function hiddenText({ tables, sent }: View): Hiding[] {
  return tables.flatMap(({ name: table, datasets }) =>
    datasets.flatMap((dataset) =>
      [dataset, ...dataset.schemaMetadata.fields].flatMap((item) => {
        const field = "fieldPath" in item ? item.fieldPath : undefined;
        const own = sentTo(sent, dataset.urn, field);
        const { ingested, edited } = layersOf(item);
        if (!edited || !ingested || edited === ingested || !own?.texts.includes(edited) || own.ingested === ingested)
          return [];
        const where = {
          table,
          column: field === undefined ? null : columnName(field),
          urn: dataset.urn,
          ...(field && { field }),
        };
        return {
          change: { kind: "description", name: null, ...where, before: edited, after: ingested } as const,
          was: own.ingested ?? "",
        };
      }),
    ),
  );
}
