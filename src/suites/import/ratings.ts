import { isRecord } from "../../core/collections.js";
import { words } from "../../core/words.js";
import { sqlIn } from "./exchange.js";
import { asText, type Fields, reader } from "./unpack.js";

/** One of Langfuse's scores, or of LangSmith's pieces of feedback. */
export interface Rating {
  readonly name: string;
  readonly value: string | undefined;
  readonly correction: string | undefined;
  readonly byModel: boolean;
  /** The ids of the trace and of the step that it is about. */
  readonly about: readonly string[];
}

const MODEL = /^(eval|model|auto_eval|evaluator)$/i;

function isModel(source: unknown): boolean {
  return MODEL.test(asText(isRecord(source) ? source.type : source) ?? "");
}

/** Undefined for a record that is no rating. */
export function ratingOf(record: Fields): Rating | undefined {
  const field = reader(record);
  const name = asText(field("key", "name"));
  const subject = isRecord(record.subject) ? [record.subject.traceId, record.subject.trace_id, record.subject.id] : [];
  const about = [field("trace_id"), field("run_id", "observation_id"), ...subject].flatMap((id) => asText(id) ?? []);
  const type = asText(field("data_type"));
  const isRating =
    "key" in record ? about.length > 0 : type !== undefined || field("value", "string_value") !== undefined;
  if (name === undefined || !isRating) return undefined;
  const byModel = isModel(field("source", "feedback_source"));
  // The number of a category is only its place in a list, and that of a correction is 0.
  const value = type === "NUMERIC" ? field("value") : field("long_string_value", "string_value", "score", "value");
  const fix = type === "CORRECTION" ? value : field("correction");
  const correction = byModel ? undefined : (sqlIn(fix) ?? (typeof fix === "string" ? asText(fix) : undefined));
  const given = type === "BOOLEAN" && /^[01]$/.test(String(value)) ? String(Number(value) === 1) : asText(value);
  return { name, value: type === "CORRECTION" ? undefined : given, correction, byModel, about };
}

/** The ratings that a trace carries itself. */
export function ratingsIn(trace: Fields): Rating[] {
  const plain = (name: string, values: readonly unknown[], byModel = false): Rating[] =>
    values
      .flatMap((value) => asText(value) ?? [])
      .map((value) => ({ name, value, correction: undefined, byModel, about: [] }));
  const summed = Object.entries(isRecord(trace.feedback_stats) ? trace.feedback_stats : {}).flatMap(([name, stats]) => {
    if (!isRecord(stats)) return plain(name, [stats]);
    const { avg, min, n, values, sources } = stats;
    // An average of 0.8 hides one person in five who voted it down.
    const lowest = min ?? (Number(n) > 1 && Number(avg) > 0 && Number(avg) < 1 ? 0 : avg);
    const byModel = Array.isArray(sources) && sources.length > 0 && sources.every(isModel);
    return plain(name, [lowest, avg, ...Object.keys(isRecord(values) ? values : {})], byModel);
  });
  // Langfuse's table of traces has a column for each score's name, with a list of its values.
  const listed = Object.entries(trace).flatMap(([name, items]) => {
    if (!Array.isArray(items)) return [];
    if (/^(scores|feedback)$/.test(name) && items.some(isRecord))
      return items.filter(isRecord).flatMap((item) => ratingOf({ trace_id: "own", ...item }) ?? []);
    return /(tags|ids|names|calls)$|^(scores|observations|inputs?|outputs?)$/i.test(name) ? [] : plain(name, items);
  });
  return [...summed, ...listed];
}

const VOTE =
  /^(feedback|thumbs?|thumbs?(up|down)|(up|down)?votes?|rating|stars|helpful(ness)?|correct(ness)?|accuracy|like[ds]?|satisfaction|approved)$/;
const WHO = /^(user|human|customer|score|quality|review|explicit)$/;

/** Whether a higher score of this name says that the answer was right. One of toxicity or of latency does not. */
export function isVote(name: string): boolean {
  const parts = words(name);
  if (
    parts.some((word) =>
      /^(not|no|negative|bad|error|toxicity|hallucination|latency|cost|time|length|count)$/.test(word),
    )
  )
    return false;
  return parts.some((word) => VOTE.test(word)) || parts.every((word) => WHO.test(word));
}
