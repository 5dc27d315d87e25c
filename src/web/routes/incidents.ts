import { dismissIncident } from "../../app/incidents/scan-checks.js";
import { assetLabel } from "../../catalog/lineage/graph.js";
import { FieldError } from "../../core/errors.js";
import { targetName } from "../../core/names.js";
import { pageOf, readPage } from "../../core/page.js";
import { isOption, OPTIONS, STACKS } from "../../incidents/choices.js";
import { isLive } from "../../incidents/incident.js";
import { Outbox } from "../../incidents/outbox.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import * as words from "../../reports/incidents/words.js";
import { readWebhook } from "../../server/connections/connections.js";
import { requireConnection, revisionOf } from "../../server/connections/revisions.js";
import { enqueue } from "../../server/worker/tasks.js";
import { revisionIn } from "../forms/fields.js";
import { get, type MemberVisit, post, postForm, type Route, required, startJob, type View } from "../route.js";
import { jobBehind } from "./jobs.js";

async function listPage(visit: MemberVisit): Promise<View> {
  const { site, workspace, page, query } = visit;
  const own = await site.connections(workspace.store.workspaceId);
  const log = new StoredIncidents(workspace.store);
  const ended = query.show === "ended";
  const data = {
    ...words,
    ended,
    incidents: ended
      ? await readPage(page, (offset, limit) => log.ended(offset, limit))
      : await pageOf((await log.live()).reverse(), page),
    job: await jobBehind(visit, "scan", "notify"),
    unsent: await new Outbox(workspace.store).unsent(),
    hasWebhook: Boolean(workspace.settings.incidents.webhook),
    setsWebhook: workspace.place.guest !== undefined,
    webhookRevision: own && revisionOf(own, "webhook"),
    onDataHub: workspace.catalog.assertions !== undefined,
  };
  return { view: "incidents", title: "Incidents", data };
}

async function incidentPage(visit: MemberVisit): Promise<View> {
  const { workspace, params } = visit;
  const incident = await new StoredIncidents(workspace.store).get(params.id ?? "");
  const proposal = incident.proposal === null ? undefined : await workspace.proposals.get(incident.proposal);
  const data = {
    ...{ ...words, assetLabel, OPTIONS, incident, proposal },
    live: isLive(incident),
    dialect: workspace.dialect,
    job: await jobBehind(visit, "repair"),
  };
  const values = {
    option: proposal?.repair?.option,
    ...Object.fromEntries((proposal?.repair?.stacks ?? []).map((name) => [name, "on"])),
  };
  return { view: "incident", title: targetName(incident), data, values };
}

export const incidentRoutes: readonly Route[] = [
  get("/incidents", "reviewer", listPage),
  post("/incidents", "owner", (visit) => startJob(visit, { kind: "scan" })),
  {
    ...postForm("/incidents/dbt", "owner", listPage, async (visit) => {
      const { upload } = visit;
      if (!upload?.names("files").includes("manifest.json"))
        throw new FieldError("files", "Choose manifest.json, with run_results.json, sources.json or both.");
      return startJob(visit, { kind: "scan", folder: upload.path });
    }),
    takes: "importMegabytes",
  },
  postForm("/incidents/webhook", "owner", listPage, async (visit) => {
    const { site, workspace, form } = visit;
    if ("webhook" in form)
      await site.changeConnections(workspace.store.workspaceId, workspace.place.actor, (saved) => {
        requireConnection(saved, "webhook", revisionIn(form));
        return { webhook: readWebhook(form, site.fence()) };
      });
    return startJob(visit, { kind: "notify" });
  }),
  get("/incidents/:id", "reviewer", incidentPage),
  postForm("/incidents/:id/repair", "owner", incidentPage, async (visit) => {
    const { workspace, params, form } = visit;
    const { id } = await new StoredIncidents(workspace.store).get(params.id ?? "");
    const { option = "" } = form;
    const stacks = STACKS.filter((name) => form[name]);
    return startJob(visit, { kind: "repair", incident: id, ...(isOption(option) && { option }), stacks });
  }),
  postForm("/incidents/:id/dismiss", "owner", incidentPage, async ({ workspace, params, form }) => {
    const { store, place } = workspace;
    const { id } = await new StoredIncidents(store).get(params.id ?? "");
    const { left } = await dismissIncident(workspace, id, required(form, "reason", "Say why."));
    if (left?.proposal) await enqueue(store, place.actor, { kind: "redraft", proposal: left.proposal });
    return { redirect: `/incidents/${id}` };
  }),
];
