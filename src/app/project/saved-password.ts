import { existsSync, renameSync, writeFileSync } from "node:fs";
import { stringify } from "yaml";
import { z } from "zod";
import type { Environment } from "../../io/command.js";
import { fileError, unreadable } from "../../io/files/file-error.js";
import { readTextFile } from "../../io/files/text-file.js";
import { parseYaml, validate } from "../../io/formats/data-file.js";
import { parseAddress } from "../../warehouse/server/address.js";

export const PASSWORD_VARIABLE = "METAMEND_WAREHOUSE_PASSWORD";
/** Beside the password in its file: the host and port that it was saved for. */
const SERVER = "server";

function serverOf(warehouse: string, dir: string): string {
  const { host, port } = parseAddress(warehouse, dir, {});
  return `${host.toLowerCase()}:${port}`;
}

/** The file that holds what `init` took out of the warehouse's URL. */
export class SavedPassword {
  readonly #path: string;
  readonly #dir: string;

  constructor(path: string, dir: string) {
    this.#path = path;
    this.#dir = dir;
  }

  read(): Environment {
    if (!existsSync(this.#path)) return {};
    const shape = z.record(z.string(), z.string("expected text in quotes"));
    return validate(parseYaml(this.#path, readTextFile(this.#path)), shape, { noun: "secret", known: [] });
  }

  save(password: string, warehouse: string): void {
    const draft = `${this.#path}.${process.pid}`;
    const entries = { ...this.read(), [PASSWORD_VARIABLE]: password, [SERVER]: serverOf(warehouse, this.#dir) };
    try {
      writeFileSync(draft, stringify(entries), { mode: 0o600 });
      renameSync(draft, this.#path);
    } catch (error) {
      throw unreadable(this.#path, error);
    }
  }

  /** Refuses any server but its own. A password that was saved with none becomes this one's. */
  holdTo(warehouse: string): void {
    const { [PASSWORD_VARIABLE]: password = "", [SERVER]: server } = this.read();
    if (server === undefined) this.save(password, warehouse);
    else if (server.toLowerCase() !== serverOf(warehouse, this.#dir)) {
      const problem = `its password was saved for ${server}, and "warehouse" names another server.`;
      const advice = `Set ${PASSWORD_VARIABLE}, or change the password and "${SERVER}" in this file.`;
      throw fileError(this.#path, null, `${problem} ${advice}`, "missing_variable");
    }
  }
}
