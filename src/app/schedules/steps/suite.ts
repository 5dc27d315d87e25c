import { resolve } from "node:path";
import type { Catalog } from "../../../catalog/catalog.js";
import { groupBy, unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { findTable } from "../../../core/names.js";
import { count, oneLine, shorten } from "../../../core/prose.js";
import { MASK } from "../../../privacy/contents.js";
import { provenanceLine } from "../../../reports/score.js";
import type { Run } from "../../../runs/run.js";
import { type News, pathWith } from "../../../schedules/news.js";
import { type Followed, followQuestions } from "../../../schedules/question-tracks.js";
import { StoredSchedules } from "../../../schedules/stored-schedules.js";
import { readNames } from "../../../sql/atoms/names.js";
import type { Question } from "../../../suites/question.js";
import { StoredSuites } from "../../../suites/stored-suites.js";
import { openPrivacy } from "../../project/open-privacy.js";
import type { Workspace } from "../../project/workspace.js";
import { goOnWith, type RunOptions, startRun } from "../../runs/run-suite.js";
import { loadSuite } from "../../suites/load-suite.js";
import type { Step, StepSetup } from "./step.js";

const MAX_WORDS = 200;

export const suiteStep: Step = async (setup) => {
  const { workspace, known } = setup;
  const run = await runToEnd(setup);
  const { pass, fail, unjudged, error } = run.summary;
  const { tracks, moved } = followQuestions(known.questions ?? {}, run.results);
  const outages = run.stats.attempts.error + error > 0;
  const ran = pass + fail + unjudged > 0;
  const isWrong = fail > 0 || unjudged > run.stats.unchecked;
  const figures = [
    `${pass} of ${count(run.results.length, "question")} passed`,
    fail > 0 && `${fail} failed`,
    unjudged > 0 && `${unjudged} went unjudged`,
    error > 0 && `${error} met an outage`,
  ];
  const why = run.note ?? run.results.find(({ verdict }) => verdict === "error")?.reason ?? "";
  return {
    outcome: {
      step: "suite",
      status: !ran ? "not_run" : isWrong ? "wrong" : outages ? "partial" : "fine",
      summary: ran ? `${figures.filter(Boolean).join(", ")} (${provenanceLine(run)}). ${why}`.trim() : why,
      run: run.id,
    },
    trouble: outages ? `${ran ? "some" : "all"} of its questions met an outage` : null,
    news: await newsOf(workspace, run, moved),
    known: { questions: tracks },
  };
};

/** Starts the run, or goes on with the one that this round began. */
async function runToEnd(setup: StepSetup): Promise<Run> {
  const { workspace, schedule, signal, onProgress, onRun } = setup;
  const { runs } = workspace;
  const begun = await runs.find(setup.run ?? undefined);
  const size = begun ? (await runs.questions(begun.id)).length * begun.repeat : 0;
  const options: RunOptions = {
    signal,
    role: "lead",
    repeat: schedule.repeat,
    onStart: onRun,
    // A run that goes on counts only what it has left.
    onProgress: (done, left) => onProgress?.(Math.max(size, left) - left + done, Math.max(size, left)),
  };
  if (begun?.status === "unfinished") await goOnWith(workspace, begun, options);
  const run = begun ? await runs.load(begun.id) : await startRun(workspace, ...(await suiteToday(setup)), options);
  if (run.status === "unfinished") signal?.throwIfAborted();
  return run;
}

/** What its runs go by, and its questions. */
async function suiteToday({ workspace, schedule: { id, suite } }: StepSetup): Promise<[string, readonly Question[]]> {
  if (suite && "file" in suite) {
    const path = resolve(workspace.place.dir, suite.file);
    const { questions } = await loadSuite(workspace, path, undefined);
    const stored = new StoredSchedules(workspace.store);
    const [plan, size] = [await stored.read(id, "body"), questions.filter((one) => one.unconfirmed === null).length];
    if (plan && size !== suite.size) await stored.write(id, { body: { ...plan, suite: { ...suite, size } } });
    return [path, questions];
  }
  const shelf = new StoredSuites(workspace.store);
  const found = (await shelf.list()).find((other) => other.id === suite?.id);
  if (!found) throw new InputError("suite_not_found", `"${suite?.name}" has been deleted.`);
  const questions = await shelf.questions(found);
  if (questions.length === 0) throw new InputError("nothing_to_run", `"${found.name}" has no questions yet.`);
  return [found.name, questions];
}

async function newsOf(workspace: Workspace, run: Run, moved: Followed["moved"]): Promise<News[]> {
  if (moved.length === 0) return [];
  const catalog = await workspace.catalog.read();
  const privacy = await openPrivacy(workspace, catalog);
  const expected = new Map((await workspace.runs.questions(run.id)).map(({ id, sql }) => [id, sql]));
  const open = moved
    .filter(({ result }) => !result.holdout)
    .map(({ result: { id, question, sql }, state }): News => {
      const queries = [...(expected.get(id) ?? []), ...(sql === null ? [] : [sql])];
      const all = [question, ...queries].join("\n");
      // Its words and its id may spell a value otherwise than its SQL does, so masking that value would not do.
      const isPersonal = privacy.maskText(all, queries) !== all;
      return {
        kind: `question_${state}`,
        name: isPersonal ? MASK : shorten(oneLine(question), MAX_WORDS),
        detail: isPersonal ? "a question that names personal data" : null,
        count: 1,
        owners: ownersOf(queries[0] ?? "", catalog.tables, run),
        path: isPersonal ? `/runs/${run.id}` : pathWith(`/runs/${run.id}/question`, { id }),
      };
    });
  // A table's owner who read a held-out question would write for it, and it would be held out no longer.
  const heldOut = groupBy(
    moved.filter(({ result }) => result.holdout),
    ({ state }) => state,
  );
  const counted = [...heldOut].map(
    ([state, { length }]): News => ({
      ...{ kind: `question_${state}`, name: null, detail: null, count: length },
      ...{ owners: null, path: `/runs/${run.id}` },
    }),
  );
  return [...open, ...counted];
}

function ownersOf(sql: string, tables: Catalog["tables"], { dialect }: Run): string[] {
  const read = readNames(sql, { dialect, tables })?.tables ?? [];
  return unique(read.flatMap(({ table }) => findTable(tables, table)?.owners ?? []));
}
