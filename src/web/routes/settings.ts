import { basename, join } from "node:path";
import { membersOf } from "../../accounts/members.js";
import { chooseAgent, isOutside, modelSpec } from "../../app/agents/open-agent.js";
import type { Workspace } from "../../app/project/workspace.js";
import { FieldError } from "../../core/errors.js";
import { NO_MODEL } from "../../models/spec.js";
import {
  type Connections,
  type Form,
  hasWarehouse,
  readAgent,
  readDataHub,
  readModel,
  readWarehouseUrl,
} from "../../server/connections/connections.js";
import { requireConnection, revisionOf } from "../../server/connections/revisions.js";
import { saveConnection } from "../../server/connections/save-connection.js";
import { removeWarehouse } from "../../server/connections/switch-warehouse.js";
import { CONNECTIONS, type Connection } from "../../server/connections/test-connection.js";
import { uploadedWarehouse } from "../../server/connections/uploaded-warehouse.js";
import { INVITATION_DAYS, inviteReviewer, removeReviewer, withdrawReviewerInvitations } from "../../server/people.js";
import { isServerUrl } from "../../warehouse/server/address.js";
import { revisionIn } from "../forms/fields.js";
import { get, type MemberVisit, post, postForm, type Route, required, startJob, type View } from "../route.js";
import { jobBehind } from "./jobs.js";

async function settingsPage(visit: MemberVisit, link?: string): Promise<View> {
  const { site, workspace } = visit;
  const own = await site.connections(workspace.store.workspaceId);
  const job = await jobBehind(visit, "test", "sync");
  // A page is told whether each secret is set, and never what it is.
  const data = {
    own: own && {
      warehouse: own.warehouse.label,
      isUpload: own.warehouse.path !== undefined,
      revisions: Object.fromEntries(CONNECTIONS.map((name) => [name, revisionOf(own, name)])),
      hasKey: own.model.key !== "",
      hasToken: Boolean(own.datahub?.token),
      hasValue: Boolean(own.agent?.value),
    },
    isSet: {
      warehouse: workspace.settings.warehouse !== undefined,
      model: modelSpec(workspace, undefined) !== NO_MODEL,
      datahub: workspace.catalog.location !== undefined,
      agent: isOutside(chooseAgent(workspace, {})),
    },
    project: own ? undefined : describeProject(workspace),
    sharedModel: site.sharedModel?.spec,
    tested: job && {
      connection: job.task.connection ?? "warehouse",
      remarks: job.outcome?.remarks ?? [],
    },
    members: await membersOf(workspace.store),
    link,
    days: INVITATION_DAYS,
    megabytes: site.settings.limits.importMegabytes,
  };
  // A box that is not ticked is not sent, so the saved one must not show through a refused form.
  const values = own ? { ...shownValues(own), ...("endpoint" in visit.form && { live: "" }) } : {};
  return { view: "settings", title: "Settings", data, values };
}

function shownValues({ model: { key: _, ...model }, datahub, agent }: Connections): Form {
  const { token: _token, ...hub } = datahub ?? { via: "mcp", token: "" };
  return {
    ...model,
    ...hub,
    ...agent?.template,
    endpoint: agent?.endpoint,
    header: agent?.header,
    live: agent?.live ? "on" : "",
  };
}

/** The operator's settings can hold commands and passwords, so only their kinds are shown. */
function describeProject(workspace: Workspace): Record<Connection, string> {
  const { warehouse = "None", agent } = workspace.settings;
  const model = modelSpec(workspace, undefined);
  return {
    warehouse: isServerUrl(warehouse) ? `A ${warehouse.split(":")[0]} server` : basename(warehouse),
    model: model.startsWith("command:") ? "A command" : model === NO_MODEL ? "None" : model,
    datahub: workspace.catalog.location ? workspace.catalog.label : "None: the embedded catalog is used",
    agent: agent.url ? "Your own, over HTTP" : agent.command ? "Your own, as a command" : "Metamend's own",
  };
}

function uploaded({ upload, workspace }: MemberVisit, { warehouse }: Connections): Pick<Connections, "candidate"> {
  if (!upload) throw new FieldError("files", "Choose a file.");
  const files = new Map(upload.names("files").map((name) => [name, upload.sentAs(name)]));
  const earlier = warehouse.path && join(workspace.place.dir, warehouse.path);
  return { candidate: uploadedWarehouse({ path: upload.path, folder: upload.folder, files }, earlier) };
}

/** Saves one section, and then tests it. */
function section(
  path: string,
  connection: Connection,
  read: (visit: MemberVisit, old: Connections) => Partial<Connections>,
): Route {
  return postForm(`/settings/${path}`, "owner", settingsPage, async (visit) => {
    const { site, workspace, upload } = visit;
    const id = workspace.store.workspaceId;
    const before = upload && (await site.connections(id));
    // An upload is renamed and shared first, since a job that is already waiting may take it up as soon as it is saved.
    const arrived = before && read(visit, before);
    if (upload) await site.share(id, upload.path);
    const { old, now } = await saveConnection(site, id, visit.workspace.place.actor, (saved) => {
      requireConnection(saved, connection, revisionIn(visit.form));
      return arrived ?? read(visit, saved);
    });
    if (connection === "warehouse") return startJob(visit, { kind: "sync" });
    const backToEmbedded = old.datahub && !now.datahub && hasWarehouse(now);
    return startJob(visit, backToEmbedded ? { kind: "sync", connection } : { kind: "test", connection });
  });
}

export const settingsRoutes: readonly Route[] = [
  get("/settings", "owner", settingsPage),
  { ...section("upload", "warehouse", uploaded), takes: "importMegabytes" },
  section("warehouse", "warehouse", ({ form, site }) => ({
    candidate: readWarehouseUrl(required(form, "url", "Paste the warehouse's URL."), site.fence()),
  })),
  section("model", "model", ({ form, site }, old) => ({
    model: readModel(form, old.model, site.fence(), site.sharedModel !== undefined),
  })),
  section("datahub", "datahub", ({ form, site }, old) => ({ datahub: readDataHub(form, old.datahub, site.fence()) })),
  section("agent", "agent", ({ form, site }, old) => ({ agent: readAgent(form, old.agent, site.fence()) })),
  post("/settings/sync", "owner", (visit) => startJob(visit, { kind: "sync" })),
  postForm("/settings/disconnect", "owner", settingsPage, async ({ site, form, workspace: { store, place } }) => {
    await removeWarehouse(site, store.workspaceId, place.actor, revisionIn(form));
    return { redirect: "/settings#warehouse" };
  }),
  post("/settings/test", "owner", (visit) => {
    const connection = CONNECTIONS.find((name) => name === visit.form.connection) ?? "warehouse";
    return startJob(visit, { kind: "test", connection });
  }),
  post("/settings/invite", "owner", async (visit) => {
    const token = await inviteReviewer(visit.workspace.store, visit.workspace.place.actor);
    return settingsPage(visit, `${visit.origin}/invitations/${token}`);
  }),
  post("/settings/remove", "owner", async ({ workspace: { store, place }, form }) => {
    await (form.account
      ? removeReviewer(store, form.account, place.actor)
      : withdrawReviewerInvitations(store, place.actor));
    return { redirect: "/settings#people" };
  }),
];
