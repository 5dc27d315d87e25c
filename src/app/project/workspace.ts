import { setMaxListeners } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CatalogVisits } from "../../agent/catalog-visits.js";
import type { AgentFunction } from "../../agent/outside-agent.js";
import type { CatalogWriter } from "../../catalog/catalog.js";
import { tokenFromEnvironment } from "../../catalog/datahub/connection/token.js";
import { DataHubCatalog, type DataHubOptions } from "../../catalog/datahub/datahub-catalog.js";
import { EmbeddedCatalog } from "../../catalog/embedded/embedded-catalog.js";
import { type Audience, Halted, InputError, inSetup } from "../../core/errors.js";
import { hashText } from "../../core/fingerprint.js";
import type { Dialect } from "../../core/schema.js";
import type { Environment } from "../../io/command.js";
import type { Fence } from "../../io/net/fence.js";
import { parseHttpUrl } from "../../io/net/http.js";
import { Pacer } from "../../models/pacer.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import { StoredAttempts } from "../../runs/stored/stored-attempts.js";
import { StoredRuns } from "../../runs/stored/stored-runs.js";
import { DEFAULT_DIALECT } from "../../sql/dialects/default.js";
import { parsePostgresUrl, type StoreLocation, storeProblem } from "../../store/location.js";
import { openStore, type Store } from "../../store/store.js";
import { dialectOf, openWarehouse } from "../../warehouse/open-warehouse.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import { loadSettings, SETTINGS_FILE, type Settings, STATE_FOLDER } from "./settings.js";

/** Where a project is, and who is using it. */
export interface Place {
  readonly dir: string;
  readonly env: Environment;
  /** Recorded with each decision and change. */
  readonly actor: string;
  /** Set where a program lends its own agent. */
  readonly lent?: { readonly name: string; readonly agent: AgentFunction; readonly loan: string } | undefined;
  /** Set where a server has opened it, for someone in a browser. */
  readonly served?: true;
  /** Set where the settings are a web user's, and not the operator's. */
  readonly guest?: {
    readonly fence: Fence;
    readonly sharedModel: string | undefined;
    /** What its owner knows the warehouse as. */
    readonly warehouse?: string;
  };
}

/** A project's own workspace, the one that the CLI uses. */
export const PROJECT_WORKSPACE = "project";

/** One warehouse and catalog, with their runs, proposals and memory. Every use case takes one. */
export class Workspace {
  readonly catalog: CatalogWriter;
  readonly runs: StoredRuns;
  readonly attempts: StoredAttempts;
  readonly proposals: StoredProposals;
  /** Every call to a model or an agent waits its turn here, unless a run is given a rate of its own. */
  readonly pacer: Pacer;
  /** By an agent's label. It may keep a connection from one state of the catalog to the next, so they are watched together. */
  readonly visits = new Map<string, CatalogVisits>();
  readonly #cancelling = new AbortController();
  #warehouse: Promise<Warehouse> | undefined;
  readonly #owned: { close(): Promise<void> }[];

  constructor(
    readonly place: Place,
    readonly settings: Settings,
    readonly store: Store,
  ) {
    this.catalog = settings.datahub
      ? openDataHub(this, settings.datahub)
      : new EmbeddedCatalog(store, () => this.platform);
    this.runs = new StoredRuns(store);
    this.attempts = new StoredAttempts(store);
    this.pacer = new Pacer({ calls: settings.rateLimit.callsPerMinute, tokens: settings.rateLimit.tokensPerMinute });
    this.proposals = new StoredProposals(store);
    this.#owned = [this.catalog];
    // Every call in flight listens.
    setMaxListeners(0, this.cancelled);
  }

  /** Gives up the calls to a model or an agent that are in flight. No further call or query is made. */
  cancel(): void {
    this.#cancelling.abort(new Halted("interrupted", "It was cancelled."));
  }

  get cancelled(): AbortSignal {
    return this.#cancelling.signal;
  }

  /** Whose words to use in advice that is stored as text. */
  get audience(): Audience {
    return this.place.guest ? "member" : this.place.served ? "operator" : "terminal";
  }

  /** Opened on first use, since reviewing needs none. */
  warehouse(): Promise<Warehouse> {
    this.#warehouse ??= this.#openWarehouse();
    return this.#warehouse;
  }

  /** Lets the warehouse open while the catalog is read. Whoever then asks for it is told of any failure. */
  openAhead(): void {
    this.warehouse().catch(() => {});
  }

  /** The warehouse's platform as DataHub calls it, told without connecting. Undefined if there is no warehouse. */
  get platform(): string | undefined {
    const { datahub, warehouse } = this.settings;
    return datahub?.platform ?? (warehouse === undefined ? undefined : dialectOf(warehouse, this.place.dir));
  }

  /** Told without connecting. */
  get dialect(): Dialect {
    const { warehouse } = this.settings;
    return warehouse === undefined ? DEFAULT_DIALECT : dialectOf(warehouse, this.place.dir);
  }

  /** Closes it along with the workspace. */
  own<T extends { close(): Promise<void> }>(resource: T): T {
    this.#owned.push(resource);
    return resource;
  }

  /** The store stays open, since many workspaces share it. */
  async close(): Promise<void> {
    // A warehouse that failed to open has told its caller, and left nothing to close.
    await this.#warehouse?.catch(() => {});
    await Promise.all(this.#owned.map((resource) => resource.close()));
    await this.place.guest?.fence.close();
  }

  async #openWarehouse(): Promise<Warehouse> {
    const { warehouse, limits, scope } = this.settings;
    const { dir, env, guest } = this.place;
    if (warehouse === undefined) throw noWarehouse();
    const { querySeconds: seconds, queryRows: rows, queryMegabytes: memoryMb, queryProcesses: processes } = limits;
    const cacheDir = guest ? cacheFolder(dir, warehouse) : join(dir, STATE_FOLDER, "cache");
    const options = { dir, env, scope, seconds, rows, memoryMb, processes, cacheDir, fence: guest?.fence };
    return this.own(await openWarehouse(warehouse, { ...options, cancelled: this.cancelled, audience: this.audience }));
  }
}

export function noWarehouse(): InputError {
  return new InputError("no_warehouse", "There is no warehouse yet.", {
    command: "catalog sync",
    sentence: `Add "warehouse: SOURCE" to ${SETTINGS_FILE}, then run {}.`,
    operator: `Add "warehouse: SOURCE" to ${SETTINGS_FILE}, then read its schema under Settings.`,
    web: "Upload or connect one under Settings.",
  });
}

function openDataHub(
  { place, settings, store, platform, audience }: Workspace,
  given: NonNullable<Settings["datahub"]>,
): DataHubCatalog {
  const { limits, scope } = settings;
  if (platform === undefined)
    throw new InputError(
      "invalid_file",
      "With no warehouse, DataHub's platform is not known.",
      inSetup(`Set datahub.platform in ${SETTINGS_FILE}.`, "Give it under Settings."),
    );
  const address = given.url ?? given.gms;
  const gms = address === undefined ? undefined : parseHttpUrl(address, "DataHub's address");
  const options: DataHubOptions = {
    gms,
    url: parseHttpUrl(given.url ?? given.mcp ?? "", "DataHub's address"),
    transport: given.url === undefined ? "http" : "stdio",
    token: (given.token ?? tokenFromEnvironment(place.env, gms)) || undefined,
    command: given.command,
    cwd: place.dir,
    env: place.env,
    fence: place.guest?.fence,
    audience,
    platform,
    database: given.database,
    schema: given.schema,
    environment: given.environment,
    filter: given.filter,
    scope,
    maxDatasets: limits.datahubDatasets,
    startSeconds: limits.datahubStartSeconds,
    callSeconds: limits.datahubSeconds,
    readBackSeconds: limits.readBackSeconds,
  };
  if (/[^\x21-\x7e]/.test(options.token ?? ""))
    throw new InputError("invalid_token", "DataHub's token has a space or a line break in it.");
  return new DataHubCatalog(options, store);
}

/** The project's workspace, with a store of its own that the caller closes. */
export async function openProject(
  place: Place,
  settings: Settings = loadSettings(place.dir, place.env),
): Promise<Workspace> {
  const state = join(place.dir, STATE_FOLDER);
  let store: Store | undefined;
  try {
    if (!existsSync(state)) {
      mkdirSync(state, { recursive: true });
      writeFileSync(join(state, ".gitignore"), "*\n");
    }
    store = await openStore(storeLocation(place), PROJECT_WORKSPACE);
    return new Workspace(place, settings, store);
  } catch (error) {
    await store?.close();
    throw storeProblem(error, storeLocation(place)) ?? error;
  }
}

/** Where a workspace's uploads are, on this machine. */
export function workspaceFolder({ dir }: Place, id: string): string {
  return join(dir, STATE_FOLDER, "workspaces", id);
}

/** Each of a web user's warehouses has its own, so that trying one leaves another's alone, and it goes with its upload. */
export function cacheFolder(dir: string, warehouse: string): string {
  return join(dir, STATE_FOLDER, "cache", hashText(warehouse).slice(0, 12));
}

export function sqlitePath({ dir }: Place): string {
  return join(dir, STATE_FOLDER, "state.db");
}

export function storeLocation(place: Place): StoreLocation {
  const url = place.env.METAMEND_DATABASE_URL?.trim();
  return url ? parsePostgresUrl(url) : sqlitePath(place);
}

/** Opens the project's workspace for the length of some work. `settings` stand in for a file not yet written. */
export async function withWorkspace<T>(
  place: Place,
  work: (workspace: Workspace) => Promise<T>,
  settings?: Settings,
): Promise<T> {
  const workspace = await openProject(place, settings);
  try {
    return await work(workspace);
  } catch (error) {
    throw storeProblem(error, storeLocation(place)) ?? error;
  } finally {
    await workspace.close();
    await workspace.store.close();
  }
}
