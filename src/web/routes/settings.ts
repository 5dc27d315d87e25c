import { basename, join } from "node:path";
import { invite, membersOf, removeReviewer, withdrawInvitations } from "../../accounts/members.js";
import { modelSpec } from "../../app/agents/open-agent.js";
import type { Workspace } from "../../app/project/workspace.js";
import { FieldError, InputError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { sameAddress } from "../../io/net/http.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import { NO_MODEL } from "../../models/spec.js";
import {
  type Connections,
  type Form,
  readAgent,
  readDataHub,
  readModel,
  readWarehouseUrl,
} from "../../server/connections/connections.js";
import { CONNECTIONS, type Connection } from "../../server/connections/test-connection.js";
import { INVITATION_DAYS } from "../../server/sign-up.js";
import type { Store } from "../../store/store.js";
import { DATA_FILE } from "../../warehouse/files/data-files.js";
import { isServerUrl } from "../../warehouse/server/address.js";
import { detectSource } from "../../warehouse/source.js";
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
      hasKey: own.model.key !== "",
      hasToken: Boolean(own.datahub?.token),
      hasValue: Boolean(own.agent?.value),
    },
    project: own ? undefined : describeProject(workspace),
    sharedModel: site.sharedModel?.spec,
    tested: job && {
      connection: job.task.kind === "test" ? job.task.connection : "warehouse",
      remarks: job.outcome?.remarks ?? [],
    },
    members: await membersOf(workspace.store),
    link,
    days: INVITATION_DAYS,
    megabytes: site.settings.limits.importMegabytes,
  };
  return { view: "settings", title: "Settings", data, values: own ? shownValues(own) : {} };
}

function shownValues({ model: { key: _, ...model }, datahub, agent }: Connections): Form {
  const { token: _token, ...hub } = datahub ?? { via: "mcp", token: "" };
  return { ...model, ...hub, endpoint: agent?.endpoint, header: agent?.header, live: agent?.live ? "on" : "" };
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

/** One database file, or CSV and Parquet files that each become a table. */
function uploadedWarehouse({ upload }: MemberVisit): Pick<Connections, "candidate"> {
  if (!upload) throw new FieldError("files", "Choose a file.");
  const names = upload.names("files");
  const label = names.length > 1 ? count(names.length, "file") : names[0];
  if (names.every((name) => DATA_FILE.test(name))) return { candidate: { label, path: upload.path } };
  try {
    if (names.length === 1 && detectSource(join(upload.folder, names[0])))
      return { candidate: { label, path: `${upload.path}/${names[0]}` } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  throw new FieldError("files", "Choose one DuckDB or SQLite file, or any number of CSV and Parquet files.");
}

/** A run or a heal that is under way has its agent open, and would go on calling it. */
async function stopLongJobs(store: Store): Promise<void> {
  const log = new StoredJobs(store);
  for (const { id } of await log.unfinished("long")) await log.update(id, { status: "cancelling" }, ["running"]);
}

/** Saves one section, and then tests it. */
function section(
  path: string,
  connection: Connection,
  read: (visit: MemberVisit, old: Connections) => Partial<Connections>,
): Route {
  return postForm(`/settings/${path}`, "owner", settingsPage, async (visit) => {
    const { site, workspace, upload } = visit;
    const { store } = workspace;
    // A job that is already waiting may take it up as soon as it is saved.
    if (upload) await site.share(store.workspaceId, upload.path);
    let agentGone = false;
    await site.changeConnections(store.workspaceId, (old) => {
      const change = read(visit, old);
      const { agent } = { ...old, ...change };
      agentGone = old.agent !== null && !(agent && sameAddress(agent.endpoint, old.agent.endpoint));
      return change;
    });
    if (agentGone) await stopLongJobs(store);
    return startJob(visit, connection === "warehouse" ? { kind: "sync" } : { kind: "test", connection });
  });
}

export const settingsRoutes: readonly Route[] = [
  get("/settings", "owner", settingsPage),
  { ...section("upload", "warehouse", uploadedWarehouse), takes: "importMegabytes" },
  section("warehouse", "warehouse", ({ form, site }) => ({
    candidate: readWarehouseUrl(required(form, "url", "Paste the warehouse's URL."), site.fence()),
  })),
  section("model", "model", ({ form, site }, old) => ({
    model: readModel(form, old.model, site.fence(), site.sharedModel !== undefined),
  })),
  section("datahub", "datahub", ({ form, site }, old) => ({ datahub: readDataHub(form, old.datahub, site.fence()) })),
  section("agent", "agent", ({ form, site }, old) => ({ agent: readAgent(form, old.agent, site.fence()) })),
  post("/settings/sync", "owner", (visit) => startJob(visit, { kind: "sync" })),
  post("/settings/test", "owner", (visit) => {
    const connection = CONNECTIONS.find((name) => name === visit.form.connection) ?? "warehouse";
    return startJob(visit, { kind: "test", connection });
  }),
  post("/settings/invite", "owner", async (visit) => {
    const token = await invite(visit.workspace.store, "reviewer", INVITATION_DAYS * 24);
    return settingsPage(visit, `${visit.origin}/invitations/${token}`);
  }),
  post("/settings/remove", "owner", async ({ workspace: { store }, form }) => {
    await (form.account ? removeReviewer(store, form.account) : withdrawInvitations(store, "reviewer"));
    return { redirect: "/settings#people" };
  }),
];
