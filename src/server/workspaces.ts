import { type Account, OPERATOR } from "../accounts/accounts.js";
import { addMember, membershipsOf } from "../accounts/members.js";
import { PROJECT_WORKSPACE } from "../app/project/workspace.js";
import { findSample, isFilled, sampleFile, sampleIn } from "../app/samples/samples.js";
import { codeOf, FieldError } from "../core/errors.js";
import { fingerprint, newId } from "../core/fingerprint.js";
import { audit } from "../store/audit.js";
import { requireRevision } from "../store/revision.js";
import { Store } from "../store/store.js";
import { type Connections, NO_OWN_MODEL, NO_WAREHOUSE } from "./connections/connections.js";
import type { Site } from "./site.js";
import { enqueue } from "./worker/tasks.js";

// An account owns up to two workspaces: one for its own warehouse, which starts empty, and a copy of the sample.

export type Kind = "own" | "sample";

const MAX_NAME = 60;

function firstName({ id, email }: Account, kind: Kind): string {
  const who = id === OPERATOR ? "The operator" : email.split("@")[0]?.slice(0, MAX_NAME / 2);
  return `${who}'s ${kind === "sample" ? "sample" : "workspace"}`;
}

/** The account's workspace of this kind, which is made if it has none. `db` is a transaction. */
export async function ensureWorkspace(site: Site, db: Site["db"], account: Account, kind: Kind): Promise<string> {
  // Writing first takes the lock, so that two requests do not both find none.
  await db.updateTable("accounts").set({ email: account.email }).where("id", "=", account.id).execute();
  const sample = kind === "sample";
  const found = (await membershipsOf(db, account.id)).find((own) => own.role === "owner" && own.sample === sample);
  if (found) return found.workspace;
  const id = newId("w");
  const settings: Connections = {
    warehouse: sample ? { label: "The sample", path: sampleFile(findSample(undefined)) } : NO_WAREHOUSE,
    model: NO_OWN_MODEL,
    datahub: null,
    agent: null,
  };
  const connections = site.vault.seal(JSON.stringify(settings), id);
  const row = { id, name: firstName(account, kind), created_at: new Date().toISOString(), next_number: 1 };
  await db
    .insertInto("workspaces")
    .values({ ...row, sample: Number(sample), connections })
    .execute();
  await addMember(new Store(db, id), account.id, "owner");
  return id;
}

/** With the job that builds the sample, until one has done so. */
export async function openOwned(
  site: Site,
  account: Account,
  kind: Kind,
): Promise<{ readonly workspace: string; readonly job?: string }> {
  const workspace = await site.db.transaction().execute((db) => ensureWorkspace(site, db, account, kind));
  const store = site.store(workspace);
  if (kind === "own" || (await isFilled({ store }))) return { workspace };
  return { workspace, job: await enqueue(store, site.actorOf(account), { kind: "sample" }) };
}

export async function storedName({ db, workspaceId }: Store): Promise<{ name: string | null; revision: string }> {
  const { name } = await db
    .selectFrom("workspaces")
    .select("name")
    .where("id", "=", workspaceId)
    .executeTakeFirstOrThrow();
  return { name, revision: fingerprint(name) };
}

export async function renameWorkspace(store: Store, given: string, actor: string, revision?: string): Promise<void> {
  const name = given.trim().replace(/\s+/g, " ");
  if (!new RegExp(`^[^\\p{Cc}]{1,${MAX_NAME}}$`, "u").test(name))
    throw new FieldError("title", `Give it a name of up to ${MAX_NAME} characters.`);
  await store.transaction(async (inside) => {
    const old = await storedName(inside);
    const problem = `It was renamed to "${old.name}" since you opened the page. Rename it again to put yours in its place.`;
    if (name === old.name) return;
    requireRevision(revision, old.revision, problem);
    const detail = old.name ? `It was "${old.name}".` : "";
    await audit(inside, { actor, action: "workspace-renamed", target: name, detail });
    await inside.db.updateTable("workspaces").set({ name }).where("id", "=", store.workspaceId).execute();
  });
}

/** Marks the workspaces that are the sample: the project's where the demo made it, and those of earlier releases. */
export async function markSamples(site: Site): Promise<void> {
  const { db, project } = site;
  const demo = sampleIn(project.place.dir);
  const sample = Number(demo !== undefined && project.settings.warehouse === sampleFile(demo));
  await db.updateTable("workspaces").set({ sample }).where("id", "=", PROJECT_WORKSPACE).execute();
  const unmarked = db.selectFrom("workspaces").select("id").where("sample", "is", null);
  for (const { id } of await unmarked.where("connections", "is not", null).execute())
    await site
      .store(id)
      .transaction((store) => markOld(site, store))
      // It is left for a start that has the right key.
      .catch((error: unknown) => codeOf(error) === "wrong_key" || Promise.reject(error));
}

/** The part of migration 009 that needs the key. An account's only workspace used to start as the sample. */
async function markOld(site: Site, { db, workspaceId: id }: Store): Promise<void> {
  const row = await db.selectFrom("workspaces").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  if (row.sample !== null || row.connections === null) return;
  const { sample, ...settings } = JSON.parse(site.vault.open(row.connections, id));
  const owner = await db
    .selectFrom("members")
    .innerJoin("accounts", "accounts.id", "members.account_id")
    .select(["id", "email"])
    .where((where) => where.and({ workspace_id: id, role: "owner" }))
    .executeTakeFirst();
  // A warehouse that was given and not yet tried must not take the sample's place.
  const kept = sample ? { ...settings, candidate: undefined } : settings;
  const name = sample && owner ? firstName(owner, "sample") : row.name;
  const marked = { name, sample: sample ? 1 : 0, connections: site.vault.seal(JSON.stringify(kept), id) };
  await db.updateTable("workspaces").set(marked).where("id", "=", id).execute();
  if (!sample || !owner) return;
  await ensureWorkspace(site, db, owner, "own");
  const neverMoved = db.updateTable("accounts").where("id", "=", owner.id).where("last_workspace", "is", null);
  await neverMoved.set({ last_workspace: id }).execute();
}
