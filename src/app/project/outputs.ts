import { readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileError } from "../../io/files/file-error.js";
import { fileIdentity, isInside, realPath } from "../../io/files/file-identity.js";
import { checkWritable, whileWriting, writeWhole } from "../../io/files/write-file.js";
import type { OutputKind } from "../../reports/output-kinds.js";
import { DATA_FILE } from "../../warehouse/files/data-files.js";
import { isServerUrl } from "../../warehouse/server/address.js";
import { SETTINGS_FILE, STATE_FOLDER } from "./settings.js";
import type { Workspace } from "./workspace.js";

export interface Output {
  readonly path: string;
  readonly kind: OutputKind;
}

/** An engine keeps writes that are not yet in its database under these endings. */
const JOURNALS = ["-wal", "-shm", "-journal", ".wal"];

/** The one way to write where a user says. Nothing is replaced but an earlier output of the same kind. */
export class Outputs {
  readonly #dir: string;
  readonly #warehouse: string | undefined;
  readonly #inputs: readonly string[];

  /** `inputs` are the files that the command reads. */
  constructor({ place, settings: { warehouse } }: Workspace, inputs: readonly (string | null | undefined)[] = []) {
    this.#dir = place.dir;
    this.#warehouse = warehouse === undefined || isServerUrl(warehouse) ? undefined : resolve(place.dir, warehouse);
    this.#inputs = inputs.filter((path) => typeof path === "string");
  }

  /** Call it before any costly work. It makes their folders once all of them have passed. */
  check(outputs: readonly Output[]): void {
    for (const output of outputs) {
      const others = outputs.filter((other) => other !== output);
      const problem = whileWriting(output.path, () => this.#problem(output, others));
      if (problem) throw fileError(output.path, null, `${problem} Give another path.`, "output_refused");
    }
    for (const { path } of outputs) checkWritable(path);
  }

  /** Checks again first, since a file may have come meanwhile. */
  write(outputs: readonly (Output & { readonly content: string })[]): void {
    this.check(outputs);
    for (const { path, content } of outputs) writeWhole(path, content);
  }

  #problem({ path, kind }: Output, others: readonly Output[]): string | undefined {
    const found = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe holds nothing to lose, and a folder cannot be written.
    if (found && !found.isFile()) return undefined;
    const identity = fileIdentity(path);
    const is = (other: string): boolean => fileIdentity(other) === identity;
    if (this.#warehouse !== undefined && touchesWarehouse(this.#warehouse, path, is))
      return "writing it would change the warehouse.";
    if (is(join(this.#dir, SETTINGS_FILE))) return "it holds the project's settings.";
    if (isInside(path, join(this.#dir, STATE_FOLDER))) return `${STATE_FOLDER} holds the project's state.`;
    if (this.#inputs.some(is)) return "it is read by this command.";
    if (others.some((other) => is(other.path) || isInside(other.path, path)))
      return "another output has the same path.";
    if (found?.size && !kind.mayReplace(path))
      return `it exists, and is not ${kind.name} as Metamend wrote it, so it is left as it is.`;
    return undefined;
  }
}

function touchesWarehouse(warehouse: string, path: string, is: (other: string) => boolean): boolean {
  if (!statSync(warehouse, { throwIfNoEntry: false })?.isDirectory())
    return ["", ...JOURNALS].some((ending) => is(realPath(warehouse) + ending));
  // Other files are no tables, so a project may be its own warehouse and still hold reports.
  const tables = readdirSync(warehouse).filter((name) => DATA_FILE.test(name));
  const real = realPath(path);
  return (
    tables.some((name) => is(join(warehouse, name))) ||
    (DATA_FILE.test(real) && dirname(real) === realPath(warehouse)) ||
    (/\.parquet$/i.test(real) && isInside(real, warehouse))
  );
}
