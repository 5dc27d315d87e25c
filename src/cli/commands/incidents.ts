import { notify } from "../../app/incidents/notify.js";
import { repairIncident, scanChecks } from "../../app/incidents/scan-checks.js";
import type { Workspace } from "../../app/project/workspace.js";
import { unique } from "../../core/collections.js";
import { count } from "../../core/prose.js";
import type { Option, Stack } from "../../incidents/choices.js";
import { Outbox } from "../../incidents/outbox.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { outboxLine, renderIncident, renderIncidents } from "../../reports/incidents/terminal.js";
import { tallyLine } from "../../reports/incidents/words.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";
import { showProposal } from "./proposals.js";

const ENDED_LISTED = 50;

interface Flags {
  readonly dbt?: string;
  readonly stack?: readonly Stack[];
  readonly option?: Option;
  readonly model?: string;
}

export function scan(session: Session, { dbt, stack: stacks, model }: Flags): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const { tally, notes, outage } = await scanChecks(workspace, { dbt: dbt && session.path(dbt), stacks, model });
    session.say(tallyLine(tally));
    for (const note of notes) session.note(note);
    await finishWithList(session, workspace);
    return outage ? EXIT.outage : EXIT.ok;
  });
}

export function list(session: Session): Promise<number> {
  return session.withWorkspace((workspace) => finishWithList(session, workspace).then(() => EXIT.ok));
}

async function finishWithList(session: Session, { store }: Workspace): Promise<void> {
  const log = new StoredIncidents(store);
  const live = await log.live();
  const all = [...live, ...(await log.ended(0, ENDED_LISTED))];
  session.finish(all, renderIncidents);
  session.show(await new Outbox(store).unsent(), outboxLine);
  const drafted = unique(
    live.flatMap(({ status, proposal, problem }) => (status === "open" && !problem && proposal) || []),
  );
  if (live[0]) session.next("Look into one", `incidents show ${live[0].id}`);
  if (drafted.length > 0) session.next(`Review ${count(drafted.length, "repair")}`, "review");
}

export function show(session: Session, id: string): Promise<number> {
  return session.withWorkspace(async ({ store }) => {
    const incident = await new StoredIncidents(store).get(id);
    session.finish(incident, renderIncident);
    if (incident.proposal) session.next("See its repair", `proposals ${incident.proposal}`);
    return EXIT.ok;
  });
}

export function repair(session: Session, id: string, { stack: stacks, option, model }: Flags): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const { proposal, outage } = await repairIncident(workspace, id, { stacks, option, model });
    await showProposal(session, workspace, proposal);
    return outage ? EXIT.outage : EXIT.ok;
  });
}

export function dismiss(session: Session, id: string, { reason }: { reason: string }): Promise<number> {
  return session.withWorkspace(async ({ store, place }) => {
    const incident = await new StoredIncidents(store).dismiss(id, reason, place.actor);
    session.finish(incident, (shown) => `Dismissed ${shown.id}. Its check opens no other until it has passed.`);
    return EXIT.ok;
  });
}

export function outbox(session: Session): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const unsent = await notify(workspace);
    session.finish(unsent, (shown, layout) =>
      shown.length > 0
        ? `${outboxLine(shown)}\n${layout.table(
            shown.map(({ id, text }) => [id, text]),
            undefined,
            "  ",
          )}`
        : "The outbox is empty.",
    );
    return unsent.length > 0 && workspace.settings.incidents.webhook ? EXIT.outage : EXIT.ok;
  });
}
