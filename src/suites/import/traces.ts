import { isRecord } from "../../core/collections.js";
import { fieldKey } from "../../io/formats/csv-table.js";
import { askedIn, asksBackIn, type Exchange, sqlIn } from "./exchange.js";
import { rankOf } from "./field-names.js";
import { type Rating, ratingsIn } from "./ratings.js";
import { asText, type Fields, reader } from "./unpack.js";

/** A record of a call with an input and an output, as tracing tools keep them, or an example in one of their datasets. */
export interface Trace extends Exchange {
  readonly id: string | undefined;
  /** For one step of the bot's work: the id of the whole, which other records may share. */
  readonly stepOf: string | undefined;
  readonly hasParent: boolean;
  /** Its output is what somebody expects, and not what the bot gave. */
  readonly isExample: boolean;
  readonly ratings: readonly Rating[];
}

/** The keys whose content a trace accounts for. */
export const TRACE_KEYS =
  /^(inputs?|outputs?|expectedoutput|reference|observations|childruns|scores|feedbackstats|serialized|events|comments)$/;

/** A table has a column for each key: `input_question` in LangSmith's download of a dataset, `inputs.question` from pandas. */
export function nestColumns(record: Fields): Fields {
  const names = Object.keys(record);
  const prefixed = isPrefixed(names) && !names.some((name) => rankOf("question", name) >= 0 || name === "inputs");
  const nested: Record<string, unknown> = Object.create(null);
  for (const name of names) {
    const dotted = prefixed
      ? name.replace(/^(input|output)_/, "$1s.")
      : name.replace(/^feedback\.(?!(value|score|text|type|content)$)/, "feedback_stats.");
    const path = /^(inputs?|outputs?|reference|feedback_stats)\./.test(dotted) ? dotted.split(".", 4) : [name];
    let into = nested;
    for (const key of path.slice(0, -1)) {
      const next = Object.assign(Object.create(null), isRecord(into[key]) ? into[key] : {});
      into[key] = next;
      into = next;
    }
    into[path.at(-1) ?? name] = record[name];
  }
  return nested;
}

function isPrefixed(names: readonly string[]): boolean {
  return (
    names.some((name) => name.startsWith("input_")) &&
    !names.some((name) => /^(trace_id|run_type|start_time)$/.test(name))
  );
}

/** Whether a row is the header of one of these tools' tables. */
export function isTraceHeader(names: readonly string[]): boolean {
  return names.some(
    (name) => /^(inputs$|inputs?[._]\w|messages$)/.test(name) || /^(traceid|runid)$/.test(fieldKey(name)),
  );
}

/** Undefined for a record that is none, such as one that has a plain `question`. */
export function traceOf(record: Fields): Trace | undefined {
  const field = reader(record);
  const names = Object.keys(record);
  const input = field("input", "inputs");
  const kind = asText(field("run_type") ?? (field("trace_id") && field("start_time") && field("type")));
  const outranks = (name: string): boolean =>
    rankOf("question", name) >= 0 && rankOf("question", name) < rankOf("question", "input");
  if ((kind === undefined && input === undefined && field("observations") === undefined) || names.some(outranks))
    return undefined;
  const expected = field("expected_output", "reference");
  const splits = isRecord(record.metadata) && record.metadata.dataset_split;
  const isExample = expected !== undefined || (kind === undefined && Boolean(field("dataset_id") ?? splits));
  const asked = record.status === "ARCHIVED" ? undefined : askedIn(input);
  const own = /^(retriever|prompt|embedding)$/i.test(kind ?? "")
    ? undefined
    : sqlIn(expected ?? field("output", "outputs"));
  const steps = [field("observations", "child_runs")].flat().filter(isRecord);
  const inner = steps.toSorted((a, b) => startOf(a).localeCompare(startOf(b))).flatMap((step) => traceOf(step) ?? []);
  // A step that runs the query has it as its input.
  const run =
    asked?.question === undefined && kind !== undefined && !/^(llm|generation|prompt)$/i.test(kind)
      ? sqlIn(input)
      : undefined;
  const first = [asked, ...inner].find((one) => one?.question !== undefined);
  const turn = asked?.earlier.length ? asked : (first ?? asked);
  const sql = lineBreaks(own ?? inner.findLast((step) => step.sql !== undefined)?.sql ?? run ?? asked?.sql);
  const parent = asText(field("parent_run_id", "parent_observation_id"));
  return {
    id: asText(field("id")),
    stepOf: kind === undefined ? undefined : (asText(field("trace_id")) ?? parent ?? asText(field("id"))),
    hasParent: parent !== undefined,
    isExample,
    question: turn?.question,
    said: turn?.said,
    earlier: turn?.earlier ?? [],
    amongOthers: turn?.amongOthers ?? false,
    sql,
    askedBack: sql === undefined && (asksBackIn(field("output", "outputs")) || asked?.askedBack === true),
    ratings: [...ratingsIn(record), ...inner.flatMap(({ ratings }) => ratings)],
  };
}

function startOf(step: Fields): string {
  return asText(reader(step)("start_time")) ?? "";
}

/** In a cell with no comma and no quote, Langfuse's CSV keeps JSON's `\n`. Outside quotes, SQL has no use for one. */
function lineBreaks(sql: string | undefined): string | undefined {
  return sql?.includes("\n")
    ? sql
    : sql?.replace(/'[^']*'|"[^"]*"|\\[nrt]/g, (part) => (part[0] === "\\" ? JSON.parse(`"${part}"`) : part));
}
