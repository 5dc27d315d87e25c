import { count, list, quotedList } from "../../core/prose.js";
import { gist } from "../../core/words.js";
import { fileError } from "../../io/files/file-error.js";
import type { SizeLimit } from "../../io/files/text-file.js";
import { asksBackIn, asQuestion, shortReply, sqlIn } from "./exchange.js";
import type { Chosen, Field } from "./field-names.js";
import { joinTraces, type Part } from "./join-traces.js";
import { type LogFile, readLogFile } from "./log-file.js";
import type { Sighting } from "./sighting.js";
import { followThreads } from "./threads.js";
import { readTimes } from "./times.js";
import { type Votes, verdictOf, votesIn } from "./votes.js";

const NO_THREAD = /^(none|null|nan|n\/?a|undefined|unknown|default|-)$/i;

export interface LogLimits {
  readonly size: SizeLimit;
  readonly questions: number;
}

/** The logs are read together, since a trace, its steps and its ratings may each be in another. */
export async function readLogs(
  paths: readonly string[],
  chosen: Chosen,
  limits: LogLimits,
): Promise<{ sightings: Sighting[]; read: number; notes: string[] }> {
  const files: LogFile[] = [];
  const asked = new Set<string>();
  for (const path of paths) {
    const onQuestion = (text: string): void => {
      if (asked.add(gist(text)).size <= limits.questions) return;
      const problem = `there are more than ${count(limits.questions, "different question")}. Raise limits.suiteQuestions, or export fewer.`;
      throw fileError(path, null, problem, "limit_exceeded");
    };
    files.push(await readLogFile(path, chosen, limits.size, onQuestion));
  }
  const notes: string[] = [];
  const parts = files.flatMap((file) => partsOf(file, chosen, notes));
  const refusal = (problem: string): Error => fileError(paths[0] ?? "", null, problem);
  if (files.length > 0 && parts.length === 0)
    throw refusal("it has feedback, and no questions. Name the export of the traces or runs beside it.");
  const ratings = files.flatMap((file) => file.ratings);
  const { calls, names, notes: ofRatings } = joinTraces(parts, ratings, chosen.feedback);
  const hasVotes = names.length > 0 || files.some(({ columns }) => columns.feedback.length > 0);
  if (files.length > 0 && chosen.feedback && !hasVotes)
    throw refusal(`no record has "${chosen.feedback}", and no score has that name.`);
  notes.push(...ofRatings);
  const { sightings, notes: ofThreads } = followThreads(calls);
  notes.push(...ofThreads);
  const replies = new Set(sightings.flatMap(({ from, clarification }) => (clarification ? from : [])));
  const blank = calls.filter(({ question, from }) => question === undefined && !replies.has(from));
  if (blank[0]) {
    const advice = sightings.length === 0 ? " Name the field that has them with --field question=PATH." : "";
    notes.push(`Passed over ${count(blank.length, "record")} with no question, such as ${blank[0].from}.${advice}`);
  }
  return { sightings, read: calls.length - blank.length, notes };
}

function partsOf({ path, entries, columns, notes: own }: LogFile, chosen: Chosen, notes: string[]): Part[] {
  const votes = columns.feedback.map((name) => {
    const given = entries.map(({ row }) => row.get(name));
    return { name, ...votesIn(name, given) };
  });
  const isUnread = (cell: string | undefined, read: Votes["read"]): boolean =>
    cell !== undefined && read(cell) === null && !/^([\d.]+|none|null|false|neutral|n\/?a|-)$/i.test(cell);
  // Such a cell is named by its place, since it may be a user's own words.
  const unread = entries.filter(({ row }) => votes.some(({ name, read }) => isUnread(row.get(name), read)));
  const used = Object.entries(columns).flatMap(([field, names]) =>
    names.length > 0 ? `${field} from ${quotedList(names, "or")}` : [],
  );
  if (entries.some(({ trace }) => trace) && !chosen.question)
    used.unshift("question from each input", ...(chosen.sql ? [] : ["sql from each output"]));
  if (entries.length > 0)
    notes.push([`${path}: read the ${list(used)}.`, ...votes.flatMap(({ scale }) => scale ?? [])].join(" "));
  notes.push(...own);
  if (unread.length > 0)
    notes.push(
      `${path}: ${count(unread.length, "record")} had feedback that is neither good nor bad, such as ${unread[0]?.from}.`,
    );
  const times = readTimes(entries.map(({ row }) => columns.time.map((name) => row.get(name)).find(Boolean)));
  return entries.map(({ from, row, trace, chat, isExample }, i) => {
    const cell = (field: Field): string | undefined => columns[field].map((name) => row.get(name)).find(Boolean);
    const hasOwnSql = chosen.sql !== undefined || columns.sql.some((name) => /^[^.]*sql$/i.test(name) && row.has(name));
    const said = chosen.question ? cell("question") : (trace?.question ?? cell("question") ?? trace?.said);
    const sql = (hasOwnSql ? cell("sql") : (trace?.sql ?? cell("sql"))) ?? null;
    const id = isExample ? undefined : cell("thread");
    const earlier = chat?.earlier ?? [];
    return {
      from,
      trace,
      earlier,
      amongOthers: earlier.length > 0,
      // Two logs may each count their threads from 1, and only times could put the turns of two files in order.
      thread: id === undefined || NO_THREAD.test(id) ? undefined : times[i] === null ? `${path} ${id}` : id,
      turn: /^\d+(\.0)?$/.test(cell("turn") ?? "") ? Number(cell("turn")) : null,
      question: asQuestion(said),
      said: shortReply(said),
      sql,
      askedBack: sqlIn(sql) === undefined && (chat?.askedBack === true || asksBackIn([cell("reply"), sql])),
      feedback: verdictOf(votes.map(({ name, read }) => read(row.get(name)))) ?? (isExample ? "example" : null),
      correction: cell("correction") ?? null,
      time: times[i] ?? null,
      tags: (cell("tags") ?? "").split(/[,;]/).flatMap((tag) => tag.replace(/^[\s["']+|[\s\]"']+$/g, "") || []),
    };
  });
}
