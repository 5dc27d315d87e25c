import { z } from "zod";
import { bound, type CheckResults, type Demand, isNumeric } from "../../catalog/checks.js";
import { unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { count, list } from "../../core/prose.js";
import type { Observed } from "../incident.js";
import type { Artifacts, ManifestNode, ResultsFile } from "./artifacts.js";
import { describeNode, nodeNamed, tableOf } from "./nodes.js";

type Outcomes = Readonly<Record<string, Observed["outcome"] | null>>;

/** `success` comes from a command that only compiled the test. */
const TEST_OUTCOMES: Outcomes = {
  pass: "pass",
  fail: "fail",
  warn: "fail",
  error: "error",
  skipped: null,
  success: null,
  "no-op": null,
};
/** Here `error` means stale. */
const FRESHNESS_OUTCOMES: Outcomes = { pass: "pass", warn: "fail", error: "fail", "runtime error": "error" };
const HOURS: Readonly<Record<string, number>> = { minute: 1 / 60, hour: 1, day: 24 };

type Result = ResultsFile["results"][number];
type Read = Pick<Observed, "name" | "column" | "demand" | "filter" | "message"> & {
  readonly on: string | undefined;
  readonly parent?: string | undefined;
  /** What else decides whether it passes. */
  readonly terms: unknown;
};

/** The verdicts in dbt's artifacts. Tables have the names that dbt gives them. */
export function dbtResults(artifacts: Artifacts): CheckResults<Observed> {
  const { tests, freshness, nodes } = artifacts;
  const [results, unknown]: [Observed[], string[]] = [[], []];
  let [unmatched, unrun] = [0, 0];
  const partial = tests?.args.empty || Boolean(tests?.args.sample);
  const files = [
    { file: tests, prefix: "test.", outcomes: TEST_OUTCOMES, read: readTest },
    { file: freshness, prefix: "source.", outcomes: FRESHNESS_OUTCOMES, read: readFreshness },
  ];
  for (const { file, prefix, outcomes, read } of files) {
    for (const given of file?.results.filter(({ unique_id }) => unique_id.startsWith(prefix)) ?? []) {
      // dbt Fusion capitalises the statuses in sources.json.
      const result = { ...given, status: given.status.toLowerCase() };
      const outcome = Object.hasOwn(outcomes, result.status) ? outcomes[result.status] : undefined;
      if (outcome === undefined) unknown.push(`"${given.status}"`);
      if (outcome === null) unrun++;
      if (!outcome || !file || (outcome === "pass" && file === tests && partial)) continue;
      const own = nodes.get(result.unique_id);
      const found = own && read(own, result, artifacts);
      const node = nodes.get(found?.on ?? "");
      if (!found || !node) {
        unmatched++;
        continue;
      }
      const { on = "", parent, terms, ...check } = found;
      results.push({
        ...check,
        // A pass in one of dbt's targets says nothing of another.
        key: `${result.unique_id} ${node.database} ${tableOf(node)}`,
        definition: fingerprint([check.column, check.demand, check.filter, terms]),
        ...{ source: "dbt", table: tableOf(node), outcome, at: file.metadata.generated_at },
        ...(outcome === "fail" && { dbt: describeNode(on, node, parent, artifacts) }),
      });
    }
  }
  const notes = [
    unknown.length > 0 && `Left out dbt's results with the unknown status ${list(unique(unknown), "or")}.`,
    unmatched > 0 &&
      `Left out ${count(unmatched, "result")} that manifest.json has no table for. Are the files from one run?`,
    partial && "dbt ran with --empty or --sample, so its passes are no verdict.",
    unrun > 0 && `dbt did not run ${count(unrun, "test")}, which is no verdict.`,
    results.length === 0 &&
      !partial &&
      tests &&
      `run_results.json, from "dbt ${tests.args.which}", has no test's verdict. Run "dbt build" or "dbt test".`,
  ];
  return { results, notes: notes.filter((note) => typeof note === "string") };
}

function readTest(test: ManifestNode, { message }: Result, artifacts: Artifacts): Read {
  const { kwargs, name: generic } = test.test_metadata;
  const { where, warn_if, error_if, fail_calc } = test.config;
  const parent = generic === "relationships" ? nodeNamed(kwargs.to, test, artifacts) : undefined;
  const column = bare(test.column_name || kwargs.column_name);
  const demand = column === null ? undefined : demandOf(test, artifacts.nodes.get(parent ?? ""));
  return {
    name: test.name,
    on:
      test.attached_node ||
      nodeNamed(kwargs.model, test, artifacts) ||
      test.depends_on.nodes.find((id) => artifacts.nodes.has(id)),
    ...{ parent, column, message },
    demand: demand ?? {
      kind: "custom",
      logic: generic ? `dbt's test ${generic}` : `dbt's test in ${test.original_file_path}`,
    },
    filter: typeof where === "string" ? where : null,
    terms: [generic ? kwargs : test.raw_code.replace(/\s+/g, " "), warn_if, error_if, fail_calc],
  };
}

function demandOf(
  { test_metadata: { name, namespace, kwargs } }: ManifestNode,
  parent: ManifestNode | undefined,
): Demand | undefined {
  const test = namespace && namespace !== "dbt" ? `${namespace}.${name}` : name;
  if (test === "not_null" || test === "unique") return { kind: test };
  const references = bare(kwargs.field);
  if (parent && references !== null) return { kind: "relationship", table: tableOf(parent), references };
  if (test === "accepted_values") {
    const values = z
      .array(z.union([z.string(), z.number(), z.boolean()]).transform(String))
      .min(1)
      .safeParse(kwargs.values).data;
    // dbt pastes each value into its SQL as it is, in quotes unless it is told otherwise.
    const plain = (value: string): boolean =>
      kwargs.quote === false ? isNumeric(value) || /^(true|false)$/i.test(value) : !/\{[{%]/.test(value);
    return values?.every(plain)
      ? { kind: "accepted_values", values: values.map((value) => value.replaceAll("''", "'")) }
      : undefined;
  }
  const ranges = ["dbt_utils.accepted_range", "dbt_expectations.expect_column_values_to_be_between"];
  const strict = kwargs.inclusive === false || kwargs.strictly === true;
  const [min = null, max = null] = [kwargs.min_value, kwargs.max_value].map((value) =>
    bound(value === null ? null : value?.toString(), strict),
  );
  const numeric = [min, max].every((limit) => limit === null || isNumeric(limit.value));
  return ranges.includes(test) && numeric && (min ?? max) && !kwargs.row_condition
    ? { kind: "range", min, max }
    : undefined;
}

function readFreshness(source: ManifestNode, { unique_id, status, criteria, max_loaded_at, error }: Result): Read {
  const hours = [criteria.warn_after, criteria.error_after].flatMap(
    ({ count: n, period }) => n * (HOURS[period] ?? 0) || [],
  );
  return {
    name: `freshness of ${source.name}`,
    on: unique_id,
    column: bare(source.loaded_at_field),
    demand: { kind: "freshness", hours: hours.length > 0 ? Math.min(...hours) : null },
    filter: source.freshness.filter || null,
    message: status === "runtime error" ? error : `Last loaded at ${max_loaded_at}`,
    terms: null,
  };
}

/** A column's name without its quotes. Null for an expression. */
function bare(given: unknown): string | null {
  if (typeof given !== "string") return null;
  const [, quote, inside] = /^(["`])(.+)\1$/s.exec(given) ?? [];
  if (quote && inside) return inside.replaceAll(quote + quote, quote);
  return /^[\p{L}\p{N}_$ ]+$/u.test(given) ? given : null;
}
