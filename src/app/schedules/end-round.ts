import { unique } from "../../core/collections.js";
import { capitalise } from "../../core/prose.js";
import { Outbox } from "../../incidents/outbox.js";
import { slackText } from "../../reports/schedules/slack.js";
import { headline, STEP_NAMES } from "../../reports/schedules/words.js";
import { buildDigest } from "../../schedules/digest.js";
import type { Found, Known, News } from "../../schedules/news.js";
import type { RoundOutcome, StepName } from "../../schedules/schedule.js";
import { StoredSchedules } from "../../schedules/stored-schedules.js";
import type { Store } from "../../store/store.js";

export interface Ending {
  /** The round's id. */
  readonly id: string;
  readonly job: string | null;
  readonly at: Date;
  /** The server's, for links. */
  readonly address?: string | undefined;
  /** It then tells nothing and remembers nothing, so the next digest has it all. */
  readonly cancelled?: boolean;
  /** What stands for each step that it did not get to. */
  readonly unreached?: (step: StepName) => Found;
  /** With nowhere to send them, only a schedule's latest digest waits, or a new webhook would get months of them. */
  readonly noWebhook?: boolean;
}

/** Puts the digest in the outbox and remembers what it tells, both or neither. Ending a round again does nothing. */
export function endRound(outer: Store, scheduleId: string, ending: Ending): Promise<RoundOutcome> {
  return outer.transaction(async (store) => {
    const { id, job, address, cancelled = false, unreached } = ending;
    const stored = new StoredSchedules(store);
    const schedule = await stored.get(scheduleId);
    if (schedule.last?.id === id) return schedule.last;
    const round = await stored.read(schedule.id, "round");
    const reached = round?.id === id ? round.found : [];
    const found = schedule.steps.flatMap(
      (step) => reached.find(({ outcome }) => outcome.step === step) ?? unreached?.(step) ?? [],
    );
    const at = ending.at.toISOString();
    let last: RoundOutcome = { id, at, job, cancelled, steps: found.map(({ outcome }) => outcome), digest: null };
    if (!cancelled) {
      const before = await stored.read(schedule.id, "known");
      const { news, known } = sumUp(before ?? {}, found, `/schedules/${schedule.id}`);
      await stored.write(schedule.id, { known });
      if (news.length > 0) {
        const heading = { id: `${schedule.id}-${id}`, at, workspace: store.workspaceId, first: !before };
        const digest = buildDigest({ ...heading, schedule, address }, news);
        const [outbox, earlier] = [new Outbox(store), await stored.read(schedule.id, "digest")];
        if (earlier && ending.noWebhook) await outbox.withdraw(earlier.id);
        await outbox.add({ ...digest, summary: `${schedule.name}. ${headline(digest)}`, text: slackText(digest) });
        await stored.write(schedule.id, { digest });
        last = { ...last, digest: digest.id };
      }
    }
    await releaseHeld(store, schedule.id, cancelled ? [] : found.flatMap(({ covers = [] }) => covers));
    await stored.write(schedule.id, { last, round: null });
    return last;
  });
}

/** Sends the notices that were held back for a digest, but for those that it has told. Call it in a transaction. */
export async function releaseHeld(store: Store, schedule: string, told: readonly string[] = []): Promise<void> {
  const [stored, covered] = [new StoredSchedules(store), new Set(told)];
  for (const notice of (await stored.read(schedule, "held")) ?? [])
    if (!covered.has(notice.id)) await new Outbox(store).add(notice);
  await stored.write(schedule, { held: null });
}

function sumUp(before: Known, found: readonly Found[], path: string): { news: News[]; known: Known } {
  const news = found.flatMap((one) => one.news);
  const troubles = { ...before.troubles };
  for (const { outcome, trouble } of found) {
    const told = troubles[outcome.step] ?? [];
    troubles[outcome.step] = trouble === null ? [] : unique([...told, trouble]);
    const tell = (kind: News["kind"], words: string): void => {
      const detail = `${capitalise(STEP_NAMES[outcome.step])} ${words}.`;
      news.push({ kind, name: null, detail, count: 1, owners: null, path });
    };
    // An outage is told once, so silence alone would not say that it has ended.
    if (trouble === null && told.length > 0) tell("step_runs_again", "could run in full again");
    if (trouble !== null && !told.includes(trouble))
      tell("step_not_run", `${outcome.status === "not_run" ? "could not run" : "ran only in part"}: ${trouble}`);
  }
  return { news, known: Object.assign({}, before, ...found.map(({ known }) => known), { troubles }) };
}
