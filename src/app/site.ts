import { basename, join } from "node:path";
import { Accounts } from "../accounts/accounts.js";
import { Vault } from "../accounts/vault.js";
import type { Catalog } from "../catalog/catalog.js";
import { RefusedError } from "../core/errors.js";
import type { Environment } from "../io/command.js";
import { Fence } from "../io/network.js";
import { Store } from "../store/store.js";
import { modelSpec } from "./agents.js";
import { type Connections, guestSetup, type SharedModel } from "./connections.js";
import { loadSettings, type Settings, STATE_FOLDER } from "./settings.js";
import { PROJECT_WORKSPACE, Workspace } from "./workspace.js";

const MODEL_VARIABLES = {
  gemini: ["GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"],
  openai: ["OPENAI_API_KEY", "OPENAI_BASE_URL"],
};
/** What DataHub's MCP server needs in order to start. */
const LAUNCH_VARIABLES = ["PATH", "HOME"];
/** Reading all of DataHub for every page would be too slow. */
const DATAHUB_FRESH_SECONDS = 60;

/** One project as a server has it: the operator's own workspace, and one for each account. */
export class Site {
  readonly accounts: Accounts;
  readonly vault: Vault;
  readonly #catalogs = new Map<string, { version: string; catalog: Promise<Catalog> }>();

  constructor(readonly project: Workspace) {
    const { dir, env } = project.place;
    this.accounts = new Accounts(this.db);
    this.vault = env.METAMEND_SECRET_KEY
      ? new Vault(env.METAMEND_SECRET_KEY)
      : Vault.at(join(dir, STATE_FOLDER, "secret.key"));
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

  get sharedModel(): SharedModel | undefined {
    const spec = modelSpec(this.project, undefined);
    const provider = spec.split(":")[0];
    if (!this.settings.server.shareModel || (provider !== "gemini" && provider !== "openai")) return undefined;
    return { spec, env: this.#variables(MODEL_VARIABLES[provider]) };
  }

  store(workspace: string): Store {
    return new Store(this.db, workspace);
  }

  folder(workspace: string): string {
    return join(this.project.place.dir, STATE_FOLDER, "workspaces", workspace);
  }

  fence(): Fence {
    return new Fence(this.settings.server.hosts);
  }

  /** Undefined for the operator's workspace, whose settings are in its file. */
  async connections(workspace: string, db: Store["db"] = this.db): Promise<Connections | undefined> {
    const { connections } = await db
      .selectFrom("workspaces")
      .select("connections")
      .where("id", "=", workspace)
      .executeTakeFirstOrThrow();
    return connections === null ? undefined : JSON.parse(this.vault.open(connections, workspace));
  }

  changeConnections(workspace: string, change: (old: Connections) => Partial<Connections>): Promise<void> {
    return this.store(workspace).transaction(async ({ db }) => {
      const old = await this.connections(workspace, db);
      if (!old) throw new RefusedError("project_settings", "This workspace's settings are in metamend.yaml.");
      const connections = this.vault.seal(JSON.stringify({ ...old, ...change(old) }), workspace);
      await db.updateTable("workspaces").set({ connections }).where("id", "=", workspace).execute();
    });
  }

  /** Opens a workspace for the length of some work. Nothing connects until the work needs it. */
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
  async catalogOf({ catalog, settings, store }: Workspace): Promise<Catalog> {
    if (!settings.datahub) return catalog.read();
    const id = store.workspaceId;
    const row = await this.db
      .selectFrom("workspaces")
      .select("next_number")
      .where("id", "=", id)
      .executeTakeFirstOrThrow();
    const [known, version] = [this.#catalogs.get(id), String(row.next_number)];
    if (known?.version === version) return known.catalog;
    const entry = { version, catalog: catalog.read() };
    const forget = (): unknown => this.#catalogs.get(id) === entry && this.#catalogs.delete(id);
    this.#catalogs.set(id, entry);
    entry.catalog.then(() => setTimeout(forget, DATAHUB_FRESH_SECONDS * 1000).unref(), forget);
    return entry.catalog;
  }

  async #open(id: string, actor: string, instead: Partial<Connections>): Promise<Workspace> {
    const { dir, env } = this.project.place;
    if (id === PROJECT_WORKSPACE) return new Workspace({ dir, env, actor }, loadSettings(dir, env), this.store(id));
    const own = await this.connections(id);
    if (!own) throw new Error(`The workspace ${id} has no settings.`);
    const [fence, shared] = [this.fence(), own.model.provider === "shared" ? this.sharedModel : undefined];
    const setup = guestSetup({ ...own, ...instead }, this.settings, shared, fence);
    const guest = { fence, sharedModel: shared?.spec };
    return new Workspace(
      { dir: this.folder(id), env: { ...this.#variables(LAUNCH_VARIABLES), ...setup.env }, actor, guest },
      setup.settings,
      this.store(id),
    );
  }

  #variables(names: readonly string[]): Environment {
    return Object.fromEntries(names.map((name) => [name, this.project.place.env[name]]));
  }
}
