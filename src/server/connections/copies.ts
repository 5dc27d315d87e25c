import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cacheFolder } from "../../app/project/workspace.js";
import { type Site, UPLOADS } from "../site.js";
import type { Connections } from "./connections.js";

/** The upload that a warehouse came in, from the workspace's folder. */
export function uploadBehind(warehouse: Connections["warehouse"] | undefined): string | undefined {
  const [top, upload] = warehouse?.path?.split("/") ?? [];
  return top === UPLOADS && upload ? `${UPLOADS}/${upload}` : undefined;
}

/** Removes a warehouse's files, here and in the store, and the database that was built from them. */
export async function discard(site: Site, id: string, warehouse: Connections["warehouse"] | undefined): Promise<void> {
  const upload = uploadBehind(warehouse);
  if (upload) await site.files(id).remove(upload);
  await dropOldCaches(site, id);
}

/** On this machine. Each of the others does so for itself, within the hour. */
export async function dropOldCaches(site: Site, id: string): Promise<void> {
  const cacheOf = (path = ""): string => cacheFolder(site.folder(id), path);
  const all = dirname(cacheOf());
  // Listed first, so that the cache of a warehouse that is given meanwhile is not among them.
  const found = existsSync(all) ? readdirSync(all).map((name) => join(all, name)) : [];
  const own = found.length > 0 ? await site.connections(id) : undefined;
  const used = [own?.warehouse, own?.candidate].map((warehouse) => cacheOf(warehouse?.path));
  for (const cache of found) if (own && !used.includes(cache)) await rm(cache, { recursive: true, force: true });
}
