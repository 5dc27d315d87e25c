import type { Observed } from "../incident.js";
import type { Plan } from "../plan.js";
import type { Output } from "./output.js";
import { python } from "./python.js";

/** A check with a filter is left out, since its SQL cannot run on a batch. */
function ruleOf({ name, column, demand, filter }: Observed): object[] {
  if (filter !== null) return [];
  const rule = { name, kind: demand.kind, column };
  if (demand.kind === "not_null" || demand.kind === "unique") return [rule];
  if (demand.kind === "accepted_values")
    return [{ ...rule, values: demand.values, null_fails: demand.nullFails === true }];
  if (demand.kind !== "range" && demand.kind !== "row_count") return [];
  const limits = [
    demand.min && [demand.min.strict ? "gt" : "ge", demand.min.value],
    demand.max && [demand.max.strict ? "lt" : "le", demand.max.value],
  ];
  return [
    { ...rule, limits: limits.filter(Boolean), null_fails: demand.kind === "range" && demand.nullFails === true },
  ];
}

const FEATURES = `def _is_missing(value) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA
        return True


def _like(value, text: str):
    """The value and a rule's text, in types that compare."""
    if isinstance(value, bool):
        return value, text.lower() in ("true", "1")
    try:
        return (Decimal(str(value)), Decimal(text)) if isinstance(value, Number) else (str(value), text)
    except InvalidOperation:
        return str(value), text


def _holds(rule, value) -> bool:
    if _is_missing(value):
        return rule["kind"] != "not_null" and not rule.get("null_fails")
    if "values" in rule:
        return any(operator.eq(*_like(value, text)) for text in rule["values"])
    return all(getattr(operator, test)(*_like(value, text)) for test, text in rule.get("limits", []))


def check_features(rows) -> None:
    """Takes all the rows as mappings, such as frame.to_dict("records"). Raises ValueError if a rule fails."""
    rows = list(rows)
    failing = []
    for rule in RULES:
        values = [len(rows)] if rule["kind"] == "row_count" else [row[rule["column"]] for row in rows]
        present = [value for value in values if not _is_missing(value)]
        repeats = rule["kind"] == "unique" and len(set(present)) < len(present)
        if repeats or not all(_holds(rule, value) for value in values):
            failing.append(rule["name"])
    if failing:
        raise ValueError(f"Failing checks: {failing}")`;

const FRESHNESS = `def check_freshness(newest: datetime) -> None:
    """Takes the time of the newest row. One with no zone is read as UTC. Raises ValueError if it is too old."""
    age = datetime.now(timezone.utc) - (newest if newest.tzinfo else newest.replace(tzinfo=timezone.utc))
    if age > MAX_AGE:
        raise ValueError(f"The newest row is {age} old, and the limit is {MAX_AGE}")`;

/** Guards for code that trains or serves a model. They need only Python's standard library. */
export function mlStack({ fileStem, checks }: Plan): Output {
  const rules = checks.flatMap(ruleOf);
  const ages = checks.flatMap(({ demand }) => (demand.kind === "freshness" && demand.hours) || []);
  const [features, fresh] = [rules.length > 0, ages.length > 0];
  if (!features && !fresh) return { files: [], notes: [] };
  const imports = [
    features && "import operator",
    fresh && "from datetime import datetime, timedelta, timezone",
    features && "from decimal import Decimal, InvalidOperation\nfrom numbers import Number",
  ];
  const head = [
    '"""Call these before training or serving, so that bad data stops a model and does not skew it."""',
    imports.filter(Boolean).join("\n"),
    features && `RULES = ${python(rules)}`,
    fresh && `MAX_AGE = timedelta(hours=${Math.min(...ages)})`,
  ];
  const content = [head.filter(Boolean).join("\n\n"), features && FEATURES, fresh && FRESHNESS]
    .filter(Boolean)
    .join("\n\n\n");
  return {
    files: [{ path: `ml/guard_${fileStem}.py`, content: `${content}\n` }],
    notes: ["Call the ML guards wherever features are read from the table."],
  };
}
