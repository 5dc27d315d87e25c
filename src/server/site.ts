import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Account, Accounts, OPERATOR } from "../accounts/accounts.js";
import { Vault } from "../accounts/vault.js";
import { modelSpec } from "../app/agents/open-agent.js";
import { loadSettings, type Settings, STATE_FOLDER } from "../app/project/settings.js";
import { PROJECT_WORKSPACE, storeLocation, Workspace, workspaceFolder } from "../app/project/workspace.js";
import type { Catalog } from "../catalog/catalog.js";
import { codeOf, FieldError, InputError, RefusedError } from "../core/errors.js";
import type { Environment } from "../io/command.js";
import { Fence } from "../io/net/fence.js";
import { PROXY_VARIABLES } from "../io/net/proxy.js";
import { StoredFiles } from "../store/files.js";
import type { PostgresLocation } from "../store/location.js";
import { Store } from "../store/store.js";
import { auditConnections } from "./connections/audit-connections.js";
import { type Connections, guestSetup, hasWarehouse, type SharedModel } from "./connections/connections.js";
import { withChange } from "./connections/revisions.js";

/** Under a workspace's folder. Each upload has a folder of its own there. */
export const UPLOADS = "uploads";
/** The same for query logs. Their literals may be personal, so they reach neither the store nor a backup. */
export const LOGS = "query-logs";
export const NO_LOGS =
  "This server takes no query logs. Its workers could get one only through the shared store, which must not hold personal values.";

const MODEL_VARIABLES = {
  gemini: ["GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"],
  openai: ["OPENAI_API_KEY", "OPENAI_BASE_URL"],
};
/** What a user's workspace has of the operator's environment: the way out, and what DataHub's MCP server needs to start. */
const GUEST_VARIABLES = ["PATH", "HOME", ...PROXY_VARIABLES];

/** One project as a server has it: the operator's own workspace, and those of its accounts. */
export class Site {
  readonly accounts: Accounts;
  readonly vault: Vault;
  /** Set where the store is Postgres, and so other machines may share it. */
  readonly postgres: PostgresLocation | undefined;
  /** A workspace is opened for one request, so all parts of a page share one reading. */
  readonly #shown = new WeakMap<Workspace, Promise<Catalog>>();
  readonly #catalogs = new Map<string, { version: string; catalog: Promise<Catalog> }>();

  constructor(
    readonly project: Workspace,
    readonly servedAt?: string,
  ) {
    const { dir, env } = project.place;
    this.accounts = new Accounts(this.db);
    const [location, keyFile] = [storeLocation(project.place), join(dir, STATE_FOLDER, "secret.key")];
    this.postgres = typeof location === "string" ? undefined : location;
    if (this.postgres && !env.METAMEND_SECRET_KEY && !existsSync(keyFile))
      throw new InputError(
        "no_key",
        "On Postgres, every server and worker needs the same METAMEND_SECRET_KEY, of at least 32 random characters.",
      );
    this.vault = env.METAMEND_SECRET_KEY ? new Vault(env.METAMEND_SECRET_KEY) : Vault.at(keyFile);
  }

  get db(): Store["db"] {
    return this.project.store.db;
  }

  get name(): string {
    return basename(this.project.place.dir);
  }

  /** As they were when the server started. */
  get settings(): Settings {
    return this.project.settings;
  }

  /** For a link that no request leads to. */
  get address(): string | undefined {
    return this.settings.server.url ?? this.servedAt;
  }

  /** A log stays on this machine's disk, where every worker of a SQLite store is. */
  get takesLogs(): boolean {
    return !this.postgres;
  }

  get sharedModel(): SharedModel | undefined {
    const spec = modelSpec(this.project, undefined);
    const provider = spec.split(":")[0];
    if (!this.settings.server.shareModel || (provider !== "gemini" && provider !== "openai")) return undefined;
    return { spec, env: this.#variables(MODEL_VARIABLES[provider]) };
  }

  /** The name under which an account's decisions are recorded. */
  actorOf({ id, email }: Account): string {
    return id === OPERATOR ? this.project.place.actor : email;
  }

  store(workspace: string): Store {
    return new Store(this.db, workspace);
  }

  folder(workspace: string): string {
    return workspaceFolder(this.project.place, workspace);
  }

  files(workspace: string): StoredFiles {
    return new StoredFiles(this.store(workspace), this.folder(workspace));
  }

  /** Puts a file or folder of the workspace's where every machine can reach it. */
  async share(workspace: string, path: string): Promise<void> {
    if (this.postgres) await this.files(workspace).save(path);
  }

  fence(): Fence {
    return new Fence(this.settings.server.hosts);
  }

  /** Undefined for the operator's workspace, whose settings are in its file. */
  async connections(workspace: string, db: Store["db"] = this.db): Promise<Connections | undefined> {
    const { connections } = await rowOf(db, workspace);
    return connections === null ? undefined : JSON.parse(this.vault.open(connections, workspace));
  }

  /** Whether the key opens the newest user's workspace, if there is one. */
  async keyFits(): Promise<boolean> {
    const users = this.db.selectFrom("workspaces").select("id").where("connections", "is not", null);
    const newest = await users.orderBy("created_at", "desc").executeTakeFirst();
    return !newest || (await this.connections(newest.id).catch(codeOf)) !== "wrong_key";
  }

  changeConnections(
    workspace: string,
    actor: string,
    change: (old: Connections) => Partial<Connections>,
  ): Promise<{ old: Connections; now: Connections }> {
    return this.store(workspace).transaction(async (store) => {
      const { db } = store;
      const old = await this.connections(workspace, db);
      if (!old) throw new RefusedError("project_settings", "This workspace's settings are in metamend.yaml.");
      const changed = withChange(old, change(old));
      if ((await rowOf(db, workspace)).sample && replacesData(old, changed)) throw sampleIsFixed();
      // Without either, the workspace would not open, and so neither would the page that mends it.
      if (changed.datahub && !changed.datahub.platform && !hasWarehouse(changed))
        throw new FieldError("platform", "Connect a warehouse first, or name its platform here, such as postgres.");
      const connections = this.vault.seal(JSON.stringify(changed), workspace);
      await db.updateTable("workspaces").set({ connections }).where("id", "=", workspace).execute();
      await auditConnections(store, actor, old, changed);
      return { old, now: changed };
    });
  }

  /** Opens a workspace for the length of some work. It fetches an uploaded warehouse that this machine lacks, and connects to nothing else until the work needs it. */
  async withWorkspace<T>(
    id: string,
    actor: string,
    work: (workspace: Workspace) => Promise<T>,
    instead: Partial<Connections> = {},
  ): Promise<T> {
    const workspace = await this.#open(id, actor, instead);
    try {
      return await work(workspace);
    } finally {
      await workspace.close();
    }
  }

  /** The catalog for a page. DataHub is read again after a minute, or once anything has happened in the workspace. */
  catalogOf(workspace: Workspace): Promise<Catalog> {
    const catalog = this.#shown.get(workspace) ?? this.#readCatalog(workspace);
    this.#shown.set(workspace, catalog);
    return catalog;
  }

  async #readCatalog({ catalog, store }: Workspace): Promise<Catalog> {
    if (!catalog.location) return catalog.read();
    const id = store.workspaceId;
    const { next_number, connections } = await rowOf(this.db, id);
    const version = `${next_number} ${connections} ${catalog.label}`;
    const known = this.#catalogs.get(id);
    if (known?.version === version) return known.catalog;
    const entry = { version, catalog: catalog.read() };
    const forget = (): unknown => this.#catalogs.get(id) === entry && this.#catalogs.delete(id);
    this.#catalogs.set(id, entry);
    entry.catalog.then(() => setTimeout(forget, catalog.freshSeconds * 1000).unref(), forget);
    return entry.catalog;
  }

  async #open(id: string, actor: string, instead: Partial<Connections>): Promise<Workspace> {
    const { dir, env } = this.project.place;
    if (id === PROJECT_WORKSPACE)
      return new Workspace({ dir, env, actor, served: true }, loadSettings(dir, env), this.store(id));
    const own = await this.connections(id);
    if (!own) throw new Error(`The workspace ${id} has no settings.`);
    const [fence, shared] = [this.fence(), own.model.provider === "shared" ? this.sharedModel : undefined];
    const setup = guestSetup({ ...own, ...instead }, this.settings, shared, fence);
    const { path, label } = instead.warehouse ?? own.warehouse;
    if (path !== undefined) await this.files(id).fetch(path);
    const place = { dir: this.folder(id), env: { ...this.#variables(GUEST_VARIABLES), ...setup.env }, actor };
    return new Workspace(
      { ...place, guest: { fence, sharedModel: shared?.spec, warehouse: label } },
      setup.settings,
      this.store(id),
    );
  }

  #variables(names: readonly string[]): Environment {
    return Object.fromEntries(names.map((name) => [name, this.project.place.env[name]]));
  }
}

/** Letting go of a DataHub is allowed, since the sample could once be connected to one. */
function replacesData(old: Connections, { warehouse, candidate, datahub }: Connections): boolean {
  const keepsCatalog = datahub === null || isDeepStrictEqual(datahub, old.datahub);
  return candidate !== undefined || !isDeepStrictEqual(warehouse, old.warehouse) || !keepsCatalog;
}

export function sampleIsFixed(): RefusedError {
  const problem =
    "This is the sample, which keeps its own warehouse and catalog. Choose your own workspace at the top of the menu, and add your data there.";
  return new RefusedError("sample_is_fixed", problem);
}

function rowOf(db: Store["db"], id: string) {
  return db.selectFrom("workspaces").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
}
