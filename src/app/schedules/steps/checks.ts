import { findNamed, targetName } from "../../../core/names.js";
import { count } from "../../../core/prose.js";
import type { Incident } from "../../../incidents/incident.js";
import { type Notice, Outbox } from "../../../incidents/outbox.js";
import { StoredIncidents } from "../../../incidents/stored-incidents.js";
import { tallyLine } from "../../../reports/incidents/words.js";
import type { Found, News } from "../../../schedules/news.js";
import { StoredSchedules } from "../../../schedules/stored-schedules.js";
import type { Store } from "../../../store/store.js";
import { scanChecks } from "../../incidents/scan-checks.js";
import { notRun, type Step, type StepSetup, unlessStopped } from "./step.js";

const NOTES_KEPT = 3;

export const checksStep: Step = async (setup) => {
  const { workspace, schedule, known } = setup;
  // An outage may come after some incidents have opened or ended, and those are true all the same.
  const scanned = await unlessStopped("checks", setup, () => scan(setup));
  const incidents = new StoredIncidents(workspace.store);
  const [live, told] = [await incidents.live(), new Set(known.incidents)];
  const held = (await new StoredSchedules(workspace.store).read(schedule.id, "held")) ?? [];
  const opened = live.filter(({ id }) => !told.has(id));
  const resolved = await Promise.all(held.flatMap((notice) => notice.incidents).map((id) => incidents.get(id)));
  const isQuiet = opened.length + resolved.length === 0 || scanned.outcome.status === "not_run";
  const tables = isQuiet ? [] : (await workspace.catalog.read()).tables;
  // A check's own name and what it demands may both list values.
  const newsOf = (kind: News["kind"], incident: Incident): News => ({
    ...{ kind, name: targetName(incident), detail: `${incident.check} check`, count: 1 },
    owners: findNamed(tables, incident.table)?.owners ?? incident.inspection?.dataset?.owners ?? [],
    path: `/incidents/${incident.id}`,
  });
  const open = live.length > 0 ? ` ${count(live.length, "incident is", "incidents are")} open.` : "";
  return {
    ...scanned,
    outcome: { ...scanned.outcome, summary: scanned.outcome.summary + open },
    news: [
      ...opened.map((incident) => newsOf("incident_opened", incident)),
      ...resolved.map((incident) => newsOf("incident_resolved", incident)),
    ],
    known: { incidents: live.map(({ id }) => id) },
    covers: held.map(({ id }) => id),
  };
};

async function scan({ workspace, schedule }: StepSetup): Promise<Found> {
  const hold = async (store: Store, notice: Notice): Promise<void> => {
    const stored = new StoredSchedules(store);
    const held = [...((await stored.read(schedule.id, "held")) ?? []), notice];
    // The schedule may have been removed meanwhile.
    if (!(await stored.write(schedule.id, { held }))) await new Outbox(store).add(notice);
  };
  const { tally, notes } = await scanChecks(workspace, { onResolved: hold });
  const said = notes.slice(0, NOTES_KEPT).join(" ");
  if (tally.pass + tally.fail === 0)
    return notRun("checks", tally.error > 0 ? "none gave a result" : "there are none", said || tallyLine(tally));
  const status = tally.error > 0 ? "partial" : "fine";
  return {
    outcome: {
      step: "checks",
      status: tally.fail > 0 ? "wrong" : status,
      summary: `${tallyLine(tally)} ${said}`.trim(),
      run: null,
    },
    trouble: tally.error > 0 ? "some gave no result" : null,
    news: [],
    known: {},
  };
}
