import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";

/** Where a write to this path would land, with every link followed. The file need not exist. */
export function realPath(path: string): string {
  // A loop of links throws here.
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  const folder = dirname(path) === path ? path : realPath(dirname(path));
  const own = join(folder, basename(path));
  return lstatSync(own, { throwIfNoEntry: false })?.isSymbolicLink()
    ? realPath(resolve(folder, readlinkSync(own)))
    : own;
}

/** Equal for all the names of one file, hard links included. */
export function fileIdentity(path: string): string {
  if (!existsSync(path)) return realPath(path);
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

export function isInside(path: string, folder: string): boolean {
  return realPath(path).startsWith(join(realPath(folder), sep));
}
