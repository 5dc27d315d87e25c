import { Option } from "commander";
import type { Workspace } from "../../app/project/workspace.js";
import { count } from "../../core/prose.js";
import { OPTIONS, type Option as Repair, STACKS, type Stack } from "../../incidents/choices.js";
import { among, model } from "../arguments.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

const ENDED_LISTED = 50;
const STACK_HELP = `write files for ${STACKS.join(", ")} (repeatable; default: incidents.stacks)`;

const scanning = () => import("../../app/incidents/scan-checks.js");
const reports = () => import("../../reports/incidents/terminal.js");
const stored = async ({ store }: Workspace) =>
  new (await import("../../incidents/stored-incidents.js")).StoredIncidents(store);

interface Flags {
  readonly dbt?: string;
  readonly stack?: readonly Stack[];
  readonly option?: Repair;
  readonly model?: string;
}

const INCIDENT_ID = "the incident's id, as incidents list shows it";

export function addIncidents(program: Cli): void {
  const incidents = program.add("incidents", "turn failing data checks into repairs to review");
  const scan = "read the data checks, open and resolve incidents, and draft repairs";
  incidents
    .add("scan", scan, { isDefault: true })
    .option("--dbt <TARGET_DIR>", "read dbt's test results from this folder, in place of the catalog's checks")
    .option("--stack <NAMES>", STACK_HELP, among(STACKS))
    .addOption(model())
    .inProject(async (session, workspace, { dbt, stack: stacks, model }: Flags) => {
      const { scanChecks } = await scanning();
      const { tally, notes, outage } = await scanChecks(workspace, { dbt: dbt && session.path(dbt), stacks, model });
      session.say((await import("../../reports/incidents/words.js")).tallyLine(tally));
      session.note(...notes);
      await list(session, workspace);
      return outage ? EXIT.outage : EXIT.ok;
    });

  incidents.add("list", "list the open incidents and the last 50 that ended").inProject(list);

  incidents
    .add("show", "show one incident, with its failing rows and its lineage")
    .argument("<ID>", INCIDENT_ID)
    .inProject(async (session, workspace, id: string) => {
      const incident = await (await stored(workspace)).get(id);
      session.finish(incident, (await reports()).renderIncident);
      if (incident.proposal) session.next("See its repair", `proposals ${incident.proposal}`);
    });

  incidents
    .add("repair", "draft an incident's repair again")
    .argument("<ID>", INCIDENT_ID)
    .addOption(new Option("--option <NAME>", "choose what the repair does").choices(Object.keys(OPTIONS)))
    .option("--stack <NAMES>", STACK_HELP, among(STACKS))
    .addOption(model())
    .inProject(async (session, workspace, id: string, { stack: stacks, option, model }: Flags) => {
      const draft = await (await scanning()).repairIncident(workspace, id, { stacks, option, model });
      return (await import("../flows/proposal-outcome.js")).finishDraft(session, workspace, draft);
    });

  incidents
    .add("dismiss", "end an incident although its check has not passed")
    .argument("<ID>", INCIDENT_ID)
    .requiredOption("--reason <TEXT>", "say why, for the audit log")
    .inProject(async (session, workspace, id: string, { reason }: { reason: string }) => {
      const { incident, left } = await (await scanning()).dismissIncident(workspace, id, reason);
      session.finish(incident, (shown) => `Dismissed ${shown.id}. Its check opens no other until it has passed.`);
      if (left) session.next("Its repair covered more. Draft one for the rest", `incidents repair ${left.id}`);
    });

  incidents.add("outbox", "send the notices that wait for the webhook").inProject(async (session, workspace) => {
    const unsent = await (await import("../../app/incidents/notify.js")).notify(workspace);
    const { outboxLine } = await reports();
    session.finish(unsent, (shown, layout) => {
      const rows = shown.map(({ id, text, summary }) => [id, summary ?? text]);
      return shown.length > 0 ? `${outboxLine(shown)}\n${layout.list(rows)}` : "The outbox is empty.";
    });
    return unsent.length > 0 && workspace.settings.incidents.webhook ? EXIT.outage : EXIT.ok;
  });
}

async function list(session: Session, workspace: Workspace): Promise<void> {
  const { Outbox } = await import("../../incidents/outbox.js");
  const [incidents, { outboxLine, renderIncidents }] = [await stored(workspace), await reports()];
  const live = await incidents.live();
  session.finish([...live, ...(await incidents.ended(0, ENDED_LISTED))], renderIncidents);
  session.show(await new Outbox(workspace.store).unsent(), outboxLine);
  const drafted = new Set(live.flatMap((one) => (one.status === "open" && !one.problem && one.proposal) || []));
  if (live[0]) session.next("Look into one", `incidents show ${live[0].id}`);
  if (drafted.size > 0) session.next(`Review ${count(drafted.size, "repair")}`, "review");
}
