import type { Bounds, CheckResult, Demand } from "../catalog/checks.js";
import type { Dataset } from "../catalog/lineage/graph.js";
import type { Reached } from "../catalog/lineage/trace.js";
import type { Step } from "../core/errors.js";
import { list } from "../core/prose.js";
import type { JsonValue } from "../core/values.js";

/** What a repair needs to know of the dbt node that a test is on. */
export interface DbtNode {
  readonly id: string;
  readonly adapter: string;
  /** Null for what a patch cannot safely rewrite, and `fixed` says why. */
  readonly model: {
    /** From the dbt project's folder. */
    readonly path: string;
    readonly text: string;
    /** The file itself was read. The manifest's copy lacks the white space around it, so no patch can be made from that. */
    readonly exact: boolean;
    /** Its calls of `config`, as they are written. */
    readonly config: string;
  } | null;
  readonly fixed: string | null;
  /** What a new model needs in order to be selected with this one, and to read what it reads. */
  readonly shared: { readonly tags?: readonly string[]; readonly group?: string };
  /** The columns that a test or a constraint keeps from being NULL. */
  readonly required: readonly string[];
  /** The names in the project that a new model's could clash with. */
  readonly taken: readonly string[];
  /** Where the project keeps its models and its singular tests, as far as its manifest shows. */
  readonly folders?: { readonly models?: string | undefined; readonly tests?: string | undefined };
  /** For a relationship: the node that it points to. Null if that is built from this one. */
  readonly parent: string | null;
}

export interface Observed extends CheckResult {
  readonly dbt?: DbtNode;
}

/** What the catalog and the warehouse showed about a failure. */
export interface Inspection {
  /** Null where the catalog lacks the table. */
  readonly dataset: Dataset | null;
  readonly upstream: readonly Reached[];
  readonly downstream: readonly Reached[];
  /** A limit left some lineage out. */
  readonly cut: boolean;
  readonly queries: readonly { readonly name: string; readonly sql: string }[];
  /** Earlier decisions about the table, from the catalog. */
  readonly earlier: readonly { readonly title: string; readonly decision: string }[];
  /** Null with no warehouse, or where the check is not about single rows. Personal values are masked. */
  readonly rows: {
    readonly failing: number;
    readonly total: number;
    readonly columns: readonly string[];
    readonly sample: readonly (readonly JsonValue[])[];
  } | null;
  readonly notes: readonly string[];
}

/** docs/incidents.md explains each. */
export type IncidentStatus = "open" | "awaiting_validation" | "resolved" | "dismissed";

export interface Incident {
  readonly id: string;
  readonly table: string;
  readonly column: string | null;
  readonly check: Demand["kind"];
  readonly status: IncidentStatus;
  /** Its latest repair. */
  readonly proposal: string | null;
  /** Why no repair was drafted. */
  readonly problem: string | null;
  /** What a terminal can do about that. */
  readonly step?: Step | undefined;
  /** When the check first failed. */
  readonly openedAt: string;
  /** The check's latest failure. */
  readonly failure: Observed;
  /** The check has failed since its repair was approved. */
  readonly stillFailing: boolean;
  /** When the check passed. Only a run of it sets this. */
  readonly passedAt: string | null;
  /** Why it was dismissed. */
  readonly reason: string | null;
  /** Null until the latest failure has been looked into. */
  readonly inspection: Inspection | null;
}

export function isLive({ status }: Pick<Incident, "status">): boolean {
  return status === "open" || status === "awaiting_validation";
}

export function isMl({ kind }: Pick<Reached, "kind">): boolean {
  return kind.startsWith("ml");
}

/** Such as "at least 0 and under 10". */
function describeBounds({ min, max }: Bounds): string {
  if (min && min.value === max?.value) return `exactly ${min.value}`;
  const parts = [
    min && `${min.strict ? "over" : "at least"} ${min.value}`,
    max && `${max.strict ? "under" : "at most"} ${max.value}`,
  ];
  return parts.filter(Boolean).join(" and ");
}

/** What follows the name of a table or column: "must not be null". */
export function describeDemand(demand: Demand): string {
  switch (demand.kind) {
    case "not_null":
      return "must not be null";
    case "unique":
      return "must be unique";
    case "accepted_values": {
      const values = demand.values.map((value) => `'${value}'`);
      return `must be ${values.length > 8 ? `one of ${values.length} values` : list(values, "or")}`;
    }
    case "range":
      return `must be ${describeBounds(demand)}`;
    case "relationship":
      return `must be in ${demand.table}.${demand.references}`;
    case "row_count":
      return `must have ${describeBounds(demand)} rows`;
    case "freshness":
      return demand.hours === null ? "must be up to date" : `must be at most ${Number(demand.hours.toFixed(2))} h old`;
    case "sql":
      return `must give ${describeBounds(demand)} in its query`;
    case "schema":
      return "must have the expected columns";
    case "custom":
      return "must pass its check";
  }
}
