import type { Workspace } from "../../app/project/workspace.js";
import { type DescribedSchedule, listSchedules, showSchedule } from "../../app/schedules/describe-schedules.js";
import { addSchedule } from "../../app/schedules/edit-schedules.js";
import { InputError } from "../../core/errors.js";
import { Outbox } from "../../incidents/outbox.js";
import { shellWord } from "../../io/command.js";
import { outboxLine } from "../../reports/incidents/terminal.js";
import { renderDigest, renderRound } from "../../reports/schedules/terminal.js";
import { costLine, doesLine, localTime, roundStatus, whenLine } from "../../reports/schedules/words.js";
import { blocks, type Layout, lines } from "../../reports/terminal/layout.js";
import { PRESETS, type Preset } from "../../schedules/presets.js";
import { heldLeases } from "../../store/lease.js";
import { USUAL_ADDRESS } from "../arguments.js";
import { EXIT } from "../exit-codes.js";
import { stopOnSignal } from "../interrupt.js";
import type { Session } from "../session.js";

export interface AddFlags {
  readonly every?: Preset;
  readonly cron?: string;
  readonly zone?: string;
  readonly suite?: string;
  readonly repeat?: number;
  readonly catalog?: boolean;
  readonly checks?: boolean;
}

export async function list(session: Session, workspace: Workspace): Promise<void> {
  const all = await listSchedules(workspace);
  const render = (shown: readonly DescribedSchedule[], layout: Layout): string =>
    blocks(...shown.map((one) => renderSchedule(one, layout)));
  session.finishList(all, render, "There are no schedules.");
  if (all.length > 0) await sayWhatFires(session, workspace);
  else session.next("Add one", "schedule add nightly --every night --checks");
}

export async function add(session: Session, workspace: Workspace, name: string, flags: AddFlags): Promise<void> {
  const { every, zone, ...plan } = flags;
  const cron = every ? PRESETS[every].cron : flags.cron;
  if (cron === undefined) throw new InputError("usage", "Say when, with --every or --cron.");
  const timeZone = zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const { id } = await addSchedule(workspace, { ...plan, name, cron, timeZone, suiteFile: session.path(flags.suite) });
  await show(session, workspace, id);
  session.next("Try it now", `schedule run ${shellWord(name)}`);
}

export async function show(session: Session, workspace: Workspace, name: string, { brief = false } = {}) {
  const schedule = await showSchedule(workspace, name);
  session.finish(schedule, renderSchedule);
  const { last, lastDigest, timeZone } = schedule;
  if (last && !brief) session.show(last, renderRound);
  if (lastDigest && !brief)
    session.show(lastDigest, (digest, layout) =>
      lines(layout.heading(`The last digest, of ${localTime(digest.at, timeZone)}`), renderDigest(digest, layout)),
    );
  if (!schedule.paused) await sayWhatFires(session, workspace);
}

export function run(session: Session, workspace: Workspace, name: string): Promise<number> {
  return stopOnSignal(session, async (signal) => {
    const { runScheduleNow } = await import("../../app/schedules/run-schedule.js");
    const { onProgress } = session.listeners("Checking");
    const address = workspace.settings.server.url ?? USUAL_ADDRESS;
    const last = await runScheduleNow(workspace, name, { signal, onProgress, address });
    const schedule = await showSchedule(workspace, name);
    session.finish(schedule, ({ last: shown }, layout) => (shown ? renderRound(shown, layout) : ""));
    if (last.digest && schedule.lastDigest) session.show(schedule.lastDigest, renderDigest);
    const unsent = workspace.settings.incidents.webhook ? await new Outbox(workspace.store).unsent() : [];
    session.show(unsent, outboxLine);
    const statuses = last.steps.map(({ status }) => status);
    if (unsent.length > 0 || statuses.includes("not_run") || statuses.includes("partial")) return EXIT.outage;
    return statuses.includes("wrong") ? EXIT.failed : EXIT.ok;
  });
}

function renderSchedule(schedule: DescribedSchedule, layout: Layout): string {
  const { name, id, suite, timeZone, last, paused, late, skippedAt, job } = schedule;
  const times = schedule.nextTimes.map((time) => localTime(time, timeZone)).join(", ");
  return lines(
    `${layout.heading(name)} ${layout.color.dim(id)}`,
    layout.fields([
      ["when", whenLine(schedule)],
      ["does", doesLine(schedule)],
      ["suite", suite && (suite.gone ? "It is gone, so that step cannot run." : costLine(schedule.agentCalls))],
      ["next", paused ? "It is paused." : `${late ? "It is late. " : ""}${times}`],
      ["now", job && `Its job ${job} is waiting or running.`],
      ["skipped", skippedAt && `${localTime(skippedAt, timeZone)}, since it was still running`],
      ["last", last && `${localTime(last.at, timeZone)}: ${roundStatus(last)}`],
    ]),
  );
}

async function sayWhatFires(session: Session, { store }: Workspace): Promise<void> {
  const isIdle = (await heldLeases(store.db, "service-")).length === 0;
  session.say(
    `Schedules fire only while "metamend serve" or "metamend worker" is running${isIdle ? ", and neither is now" : ""}.`,
  );
}
