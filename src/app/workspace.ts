import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { EmbeddedCatalog } from "../catalog/embedded/embedded-catalog.js";
import { InputError } from "../core/errors.js";
import type { Environment } from "../io/command.js";
import { ProposalLog } from "../proposals/proposal-log.js";
import { RunLog } from "../runs/run-log.js";
import { openStore, type Store, storeProblem } from "../store/store.js";
import { FileWarehouse } from "../warehouse/file-warehouse.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { loadSettings, SETTINGS_FILE, type Settings, STATE_FOLDER } from "./settings.js";

/** Where a project is, and who is using it. */
export interface Place {
  readonly dir: string;
  readonly env: Environment;
  /** Recorded with each decision and change. */
  readonly actor: string;
}

/** A project's own workspace, the one that the CLI uses. */
const PROJECT_WORKSPACE = "project";

/** One warehouse and catalog, with their runs, proposals and memory. Every use case takes one. */
export class Workspace {
  readonly catalog: EmbeddedCatalog;
  readonly runs: RunLog;
  readonly proposals: ProposalLog;
  #warehouse: Promise<Warehouse> | undefined;

  constructor(
    readonly place: Place,
    readonly settings: Settings,
    readonly store: Store,
  ) {
    this.catalog = new EmbeddedCatalog(store);
    this.runs = new RunLog(store);
    this.proposals = new ProposalLog(store);
  }

  /** Opened on first use, since reviewing needs none. */
  warehouse(): Promise<Warehouse> {
    this.#warehouse ??= openWarehouse(this.place.dir, this.settings);
    return this.#warehouse;
  }

  async close(): Promise<void> {
    // A warehouse that failed to open has told its caller, and left nothing to close.
    await this.#warehouse?.then(
      (warehouse) => warehouse.close(),
      () => {},
    );
    await this.store.close();
  }
}

async function openWarehouse(dir: string, { warehouse, limits }: Settings): Promise<Warehouse> {
  if (warehouse === undefined) {
    const advice = `Add "warehouse: SOURCE" to ${SETTINGS_FILE}, then run "metamend catalog sync".`;
    throw new InputError("no_warehouse", `This project has a catalog and no warehouse. ${advice}`);
  }
  return FileWarehouse.open(resolve(dir, warehouse), {
    seconds: limits.querySeconds,
    rows: limits.queryRows,
    memoryMb: limits.queryMegabytes,
    processes: limits.queryProcesses,
    cacheDir: join(dir, STATE_FOLDER, "cache"),
  });
}

/** Opens the project's workspace for the length of some work. `settings` stand in for a file not yet written. */
export async function withWorkspace<T>(
  place: Place,
  work: (workspace: Workspace) => Promise<T>,
  settings: Settings = loadSettings(place.dir, place.env),
): Promise<T> {
  const state = join(place.dir, STATE_FOLDER);
  const path = join(state, "state.db");
  let workspace: Workspace | undefined;
  try {
    if (!existsSync(state)) {
      mkdirSync(state, { recursive: true });
      writeFileSync(join(state, ".gitignore"), "*\n");
    }
    workspace = new Workspace(place, settings, await openStore(path, PROJECT_WORKSPACE));
    return await work(workspace);
  } catch (error) {
    throw storeProblem(error, path) ?? error;
  } finally {
    await workspace?.close();
  }
}
