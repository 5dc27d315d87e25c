import { randomUUID } from "node:crypto";
import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { appendFile, mkdir, rename, rm } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { sql } from "./kysely.js";
import { Store } from "./store.js";

const PART_BYTES = 2 ** 20;

/**
 * A workspace's files in the store, with a folder as each machine's copy of them. A path is from that folder, with
 * slashes, and names a file or all that is under it. What is stored never changes.
 */
export class StoredFiles {
  readonly #store: Store;
  readonly #home: string;

  constructor(store: Store, home: string) {
    this.#store = store;
    this.#home = home;
  }

  /** All of it or none. What is stored already is left as it is. */
  async save(path: string): Promise<void> {
    const own = join(this.#home, path);
    if (!existsSync(own)) return;
    const inside = statSync(own).isDirectory() ? readdirSync(own, { recursive: true, encoding: "utf8" }) : [""];
    const paths = inside
      .filter((name) => statSync(join(own, name)).isFile())
      .map((name) => join(path, name).replaceAll(sep, "/"));
    const stored = await this.#paths(path);
    const { db, workspaceId } = this.#store;
    const write = async (into: Store["db"]): Promise<void> => {
      for (const file of paths.filter((one) => !stored.includes(one))) {
        let part = 0;
        const add = (bytes: string) =>
          new Store(into, workspaceId).insert("files", [{ path: file, part: part++, bytes }]);
        for await (const chunk of createReadStream(join(this.#home, file), { highWaterMark: PART_BYTES }))
          await add(chunk.toString("base64"));
        if (part === 0) await add("");
      }
    };
    // Not the workspace's own transaction, whose lock a large file would hold for too long.
    await (db.isTransaction ? write(db) : db.transaction().execute(write));
  }

  /** Makes this machine's copy, if it has none. It appears whole or not at all. */
  async fetch(path: string): Promise<void> {
    const own = join(this.#home, path);
    if (existsSync(own)) return;
    const draft = join(this.#home, `.fetching-${randomUUID()}`);
    const parts = await this.#under(path).select(["path", "part"]).orderBy("part").execute();
    try {
      for (const { path: file, part } of parts) {
        const { bytes } = await this.#store
          .select("files", { path: file, part })
          .select("bytes")
          .executeTakeFirstOrThrow();
        await mkdir(dirname(join(draft, file)), { recursive: true });
        await appendFile(join(draft, file), Buffer.from(bytes, "base64"));
      }
      if (parts.length === 0) return;
      await mkdir(dirname(own), { recursive: true });
      // Another process may have got there first.
      await rename(join(draft, path), own).catch((error: unknown) => existsSync(own) || Promise.reject(error));
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }

  async remove(path: string): Promise<void> {
    for (const file of await this.#paths(path)) await this.#store.delete("files", { path: file });
    await rm(join(this.#home, path), { recursive: true, force: true });
  }

  async has(path: string): Promise<boolean> {
    return (await this.#paths(path)).length > 0;
  }

  async #paths(path: string): Promise<string[]> {
    return (await this.#under(path).select("path").where("part", "=", 0).execute()).map((row) => row.path);
  }

  #under(path: string) {
    const start = sql<string>`substr(path || '/', 1, ${sql.lit([...path].length + 1)})`;
    return this.#store.select("files").where(start, "=", `${path}/`);
  }
}
