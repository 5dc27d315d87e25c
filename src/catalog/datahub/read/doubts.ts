import { followedBy, inSetup, type Step } from "../../../core/errors.js";
import { count, list } from "../../../core/prose.js";
import { parseDatasetUrn } from "../urns.js";
import { ASPECT_TOOL } from "./aspects.js";
import { isDbt } from "./siblings.js";
import { toCatalog } from "./to-catalog.js";
import type { View } from "./view.js";

/** Something that a read could not settle, and what would settle it. */
export interface Doubt {
  readonly problem: string;
  readonly next: string;
}

/** What to do when it cannot be read, has no tables, has none of the warehouse's, or differs from the warehouse. */
export type CatalogAdvice = Readonly<Record<"unreadable" | "empty" | "unmatched" | "drifted", Step>>;

const VIEWS =
  "A default View in DataHub also hides tables from a running MCP server's search: whoever runs it can set DATAHUB_MCP_DISABLE_DEFAULT_VIEW=true.";

export function adviceFor(transport: "stdio" | "http"): CatalogAdvice {
  // Only a server that Metamend starts is known to search without a View.
  const orViews = (step: Step): Step => (transport === "http" ? followedBy(step, VIEWS) : step);
  return {
    unreadable: orViews(
      inSetup(
        "Check DATAHUB_GMS_TOKEN, the datahub settings in metamend.yaml, and that DataHub is up.",
        "Check its address and its token under Settings, and that it is up.",
      ),
    ),
    empty: orViews(
      inSetup(
        "Check datahub.platform, datahub.database and datahub.environment in metamend.yaml.",
        "Check DataHub's Platform, Database and Environment under Settings.",
      ),
    ),
    unmatched: orViews(
      inSetup(
        "Check datahub.database and datahub.schema in metamend.yaml.",
        "Check DataHub's Database and Default schema under Settings.",
      ),
    ),
    drifted: orViews(
      inSetup("Run DataHub's ingestion again, or narrow scope in metamend.yaml.", "Run DataHub's ingestion again."),
    ),
  };
}

const SHOWN = 3;

export function doubtsAbout(view: View, givesAspects: boolean): Doubt[] {
  const hidden = toCatalog(view).tables.flatMap(({ name, columns }) =>
    columns.filter(({ labelsHidden }) => labelsHidden).map((column) => `${name}.${column.name}`),
  );
  const crowded = view.tables.flatMap(({ name, datasets }) => {
    const nodes = datasets
      .filter(({ urn }) => isDbt(urn))
      .map(({ urn }) => parseDatasetUrn(urn)?.path.join(".") ?? urn);
    return nodes.length > 1 ? `${name} has ${list(nodes)}` : [];
  });
  return [
    !givesAspects && {
      problem: `The server has no ${ASPECT_TOOL} tool, so a document that was deleted in DataHub may still be read.`,
      next: "Use mcp-server-datahub 0.8.0 or later, with DataHub Core 1.4 or Cloud 0.3.16.",
    },
    hidden.length > 0 && {
      problem: `DataHub does not give every tag and term of ${count(hidden.length, "column")}, such as ${list(hidden.slice(0, SHOWN))}. Their values are withheld.`,
      next: "Write their descriptions by hand where a draft would need those values.",
    },
    crowded.length > 0 && {
      problem: `More than one dbt node fits ${count(crowded.length, "table")}, and all are read: ${crowded.slice(0, SHOWN).join("; ")}.`,
      next: "Remove a dbt node from DataHub if it describes another table, or ingest it under that table's platform instance.",
    },
  ].filter((doubt) => doubt !== false);
}
