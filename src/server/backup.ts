import { chmodSync, copyFileSync, existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { Outputs } from "../app/project/outputs.js";
import {
  type Place,
  PROJECT_WORKSPACE,
  sqlitePath,
  storeLocation,
  type Workspace,
  workspaceFolder,
} from "../app/project/workspace.js";
import { findSample, sampleFile } from "../app/samples/samples.js";
import { InputError, RefusedError } from "../core/errors.js";
import { fileError, unreadable } from "../io/files/file-error.js";
import { realPath } from "../io/files/file-identity.js";
import { copyState, type RowCounts } from "../store/copy.js";
import { StoredFiles } from "../store/files.js";
import { heldLeases } from "../store/lease.js";
import { labelOf, type StoreLocation, storeProblem } from "../store/location.js";
import { openStore, Store } from "../store/store.js";
import { UPLOADS } from "./site.js";

export interface Copied {
  readonly from: string;
  readonly to: string;
  readonly rows: RowCounts;
}

/** Writes the whole state, uploads included, as one SQLite file. Servers and workers may go on meanwhile. */
export async function backUp(workspace: Workspace, file: string): Promise<Copied> {
  const { place } = workspace;
  if (existsSync(file)) throw fileError(file, null, "it exists already. A backup writes over nothing.");
  new Outputs(workspace).check([{ path: file, kind: { name: "a backup", mayReplace: () => false } }]);
  const folder = mkdtempSync(join(dirname(realPath(file)), ".metamend-backup-"));
  try {
    const draft = join(folder, "state.db");
    const copied = await copy(storeLocation(place), draft, place);
    // One plain file, which opens on a read-only disk too.
    new Database(draft).exec("PRAGMA journal_mode = DELETE").close();
    chmodSync(draft, 0o600);
    renameSync(draft, realPath(file));
    return { ...copied, to: file };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Fills an empty store of either kind from a backup. */
export async function restore(place: Place, file: string): Promise<Copied> {
  const folder = mkdtempSync(join(tmpdir(), "metamend-restore-"));
  try {
    // A backup from an earlier release is migrated as it opens, so a copy of it is what is opened.
    const own = join(folder, "backup");
    try {
      copyFileSync(file, own);
    } catch (error) {
      throw unreadable(file, error);
    }
    if (!isState(own)) throw fileError(file, null, "this is no backup of Metamend's.");
    const copied = await copy(own, storeLocation(place)).catch((error: unknown) => {
      throw error instanceof InputError ? new InputError(error.code, error.message.replace(own, file)) : error;
    });
    return { ...copied, from: file };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Copies the project's SQLite state into its empty Postgres store. The SQLite file stays as it is. */
export async function moveToPostgres(place: Place): Promise<Copied> {
  const [from, to] = [sqlitePath(place), storeLocation(place)];
  if (typeof to === "string")
    throw new InputError("usage", "Set METAMEND_DATABASE_URL to the Postgres that the state should move to.");
  if (!existsSync(from)) throw fileError(from, null, "there is no state here to move.", "file_not_found");
  const store = await openStore(from, PROJECT_WORKSPACE);
  const busy = await heldLeases(store.db, "").finally(() => store.close());
  if (busy.length > 0)
    throw new RefusedError(
      "state_in_use",
      "A server, a worker or a write is using this state, and what it stored next would be left behind. Stop it first.",
    );
  return copy(from, to, place);
}

function isState(path: string): boolean {
  const database = new Database(path);
  try {
    return database.prepare("SELECT 1 FROM kysely_migration").get() !== undefined;
  } catch {
    return false;
  } finally {
    database.close();
  }
}

/** With `home`, the project whose folder may hold workspaces' files that its store does not. */
async function copy(from: StoreLocation, to: StoreLocation, home?: Place): Promise<Copied> {
  const finish = async (db: Store["db"]): Promise<void> => {
    if (!home || typeof from !== "string") return;
    for (const { id } of await db.selectFrom("workspaces").select("id").execute()) {
      const files = new StoredFiles(new Store(db, id), workspaceFolder(home, id));
      for (const path of [UPLOADS, sampleFile(findSample(undefined))]) await files.save(path);
    }
  };
  const source = await openStore(from, PROJECT_WORKSPACE);
  try {
    const target = await openStore(to, PROJECT_WORKSPACE);
    const copying = { label: labelOf(to), fromPostgres: typeof from !== "string", finish };
    const rows = await copyState(source.db, target.db, copying).finally(() => target.close());
    return { from: labelOf(from), to: labelOf(to), rows };
  } catch (error) {
    throw storeProblem(error, to) ?? storeProblem(error, from) ?? error;
  } finally {
    await source.close();
  }
}
