import { z } from "zod";
import { type Bounds, bound, type Check, type Demand, isNumeric } from "../../checks.js";
import { listOf, part, text } from "../../loose-shapes.js";
import { columnName } from "../urns.js";

// One loose shape for the definitions of all seven types of assertion, as GraphQL and the MCP tool both give them.

const parameter = part({ value: text }).transform(({ value }) => value);
const condition = { operator: text, parameters: part({ value: parameter, minValue: parameter, maxValue: parameter }) };
const field = part({ path: text }).transform(({ path }) => columnName(path));
const shape = part({
  ...condition,
  ...{
    type: text,
    scope: text,
    aggregation: text,
    nativeType: text,
    logic: text,
    statement: text,
    compatibility: text,
  },
  field,
  fields: listOf(z.object({ path: text, nativeType: text })),
  filter: part({ sql: text }),
  fieldValuesAssertion: part({
    ...condition,
    field,
    transform: part({ type: text }),
    excludeNulls: z.boolean().catch(true),
  }),
  fieldMetricAssertion: part({ ...condition, field, metric: text }),
  rowCountTotal: part(condition),
  schedule: part({ fixedInterval: part({ unit: text, multiple: z.number().catch(0) }) }),
});

type Condition = Pick<z.infer<typeof shape>, "operator" | "parameters">;

const HOURS: Readonly<Record<string, number>> = { SECOND: 1 / 3600, MINUTE: 1 / 60, HOUR: 1, DAY: 24, WEEK: 168 };

/** What an assertion of this type demands. Whatever is not understood exactly is `custom`. */
export function readAssertion(type: string, definition: unknown): Pick<Check, "column" | "demand" | "filter"> {
  const own = shape.parse(definition);
  const { fieldValuesAssertion: values, fieldMetricAssertion: metric } = own;
  const [only, another] = type === "DATASET" ? own.fields : [];
  const column = values.field || metric.field || own.field || (only && !another && columnName(only.path)) || null;
  const { operator, parameters } = [values, metric, own.rowCountTotal].find((one) => one.operator) ?? own;
  const logic = [own.nativeType || own.type, metric.metric || own.aggregation, values.transform.type, operator]
    .concat(Object.values(parameters), own.logic, own.statement)
    .filter((word) => word && word !== "_NATIVE_");
  const demand = demandOf(type, own, column) ?? { kind: "custom", logic: logic.join(" ") };
  return { column, demand, filter: own.filter.sql || null };
}

function demandOf(type: string, own: z.infer<typeof shape>, column: string | null): Demand | undefined {
  const { fieldValuesAssertion: values, fieldMetricAssertion: metric } = own;
  const counted = (given: Condition): Demand | undefined => {
    const bounds = boundsOf(given);
    return bounds && { kind: "row_count", ...bounds };
  };
  switch (type) {
    case "DATASET":
      if (own.aggregation === "ROW_COUNT") return counted(own);
      if (column === null) return undefined;
      return ["", "IDENTITY"].includes(own.aggregation) ? ofEachValue(own, false) : ofMetric(own.aggregation, own);
    case "FIELD":
      if (metric.field) return ofMetric(metric.metric, metric);
      return values.transform.type ? undefined : ofEachValue(values, !values.excludeNulls);
    case "VOLUME":
      return counted(own.rowCountTotal);
    case "FRESHNESS": {
      const { unit, multiple } = own.schedule.fixedInterval;
      return { kind: "freshness", hours: (HOURS[unit] ?? 0) * multiple || null };
    }
    case "SQL": {
      const bounds = own.type === "METRIC_CHANGE" ? undefined : boundsOf(own);
      return bounds && { kind: "sql", statement: own.statement, ...bounds };
    }
    case "DATA_SCHEMA":
      return {
        kind: "schema",
        fields: own.fields.map(({ path, nativeType }) => ({ name: columnName(path), type: nativeType })),
        allowsMore: own.compatibility === "SUPERSET",
        allowsFewer: own.compatibility === "SUBSET",
      };
    default:
      return own.type === "dbt Freshness" ? { kind: "freshness", hours: null } : undefined;
  }
}

function ofEachValue(given: Condition, nullFails: boolean): Demand | undefined {
  const { operator, parameters } = given;
  if (operator === "NOT_NULL") return { kind: "not_null" };
  if (operator === "EQUAL_TO") return { kind: "accepted_values", values: [parameters.value], nullFails };
  const values = operator === "IN" ? listIn(parameters.value) : undefined;
  if (values) return { kind: "accepted_values", values, nullFails };
  const bounds = boundsOf(given);
  return bounds && { kind: "range", ...bounds, nullFails };
}

/** Only a metric that amounts to a demand on every row. */
function ofMetric(metric: string, given: Condition): Demand | undefined {
  const { min = null, max = null } = boundsOf(given) ?? {};
  const isAt = (limit: typeof min, value: number): boolean => limit?.strict === false && Number(limit.value) === value;
  if (/^NULL_(COUNT|PERCENTAGE|PROPORTION)$/.test(metric) && isAt(max, 0)) return { kind: "not_null" };
  // DataHub's own spelling.
  if (metric === "UNIQUE_PROPOTION" ? isAt(min, 1) : metric === "UNIQUE_PERCENTAGE" && isAt(min, 100))
    return { kind: "unique" };
  if (metric === "MIN" ? min && !max : metric === "MAX" && max && !min) return { kind: "range", min, max };
  return undefined;
}

function boundsOf({ operator, parameters: { value, minValue, maxValue } }: Condition): Bounds | undefined {
  const strict = !operator.endsWith("EQUAL_TO") && operator !== "BETWEEN";
  const [min, max] = {
    BETWEEN: [minValue, maxValue],
    EQUAL_TO: [value, value],
    GREATER_THAN: [value, null],
    LESS_THAN: [null, value],
  }[operator.replace("_OR_EQUAL_TO", "")] ?? ["", ""];
  const readable = (limit: string | null | undefined): boolean => limit === null || isNumeric(limit ?? "");
  return readable(min) && readable(max) ? { min: bound(min, strict), max: bound(max, strict) } : undefined;
}

function listIn(json: string): string[] | undefined {
  try {
    const item = z.union([z.string(), z.number().refine((n) => Math.abs(n) <= Number.MAX_SAFE_INTEGER), z.boolean()]);
    return z.array(item.transform(String)).min(1).parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
