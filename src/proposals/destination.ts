import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { CatalogWriter } from "../catalog/catalog.js";
import { type Change, opposites } from "../catalog/facts.js";
import { codeOf } from "../core/errors.js";
import { unreadable } from "../io/files/file-error.js";
import { checkWritable, writeWhole } from "../io/files/write-file.js";
import type { Store } from "../store/store.js";
import type { Proposal } from "./proposal.js";

/** How a kind of proposal is checked, written and undone. For most kinds, that is just the catalog. */
export interface Destination extends Pick<CatalogWriter, "checkWritable" | "current" | "write" | "reverse"> {
  /** Throws if a pending proposal no longer stands on what it was drafted from. */
  check?(proposal: Proposal): Promise<void>;
  /** Runs in the transaction that marks it applied. */
  onApplied?(store: Store, proposal: Proposal): Promise<void>;
  /** And in the one that marks it reverted. */
  onReverted?(store: Store, proposal: Proposal): Promise<void>;
}

export function withCheck(catalog: Destination, check: (proposal: Proposal) => Promise<void>): Destination {
  return {
    check,
    checkWritable: (changes) => catalog.checkWritable(changes),
    current: (changes, undo) => catalog.current(changes, undo),
    write: (changes, by) => catalog.write(changes, by),
    reverse: (changes) => catalog.reverse(changes),
  };
}

const isFile = ({ kind }: Change): boolean => kind === "file";
const isFact = (change: Change): boolean => !isFile(change);

/** The catalog, and the project's folder for the changes that are files. Both keep the same promises. */
export function withFiles(catalog: Destination, dir: string): Destination {
  const pathOf = ({ name }: Change): string => resolve(dir, name ?? "");
  const read = (change: Change): string | null => {
    try {
      return readFileSync(pathOf(change), "utf8");
    } catch (error) {
      if (codeOf(error) === "ENOENT") return null;
      throw unreadable(pathOf(change), error);
    }
  };
  return {
    async checkWritable(changes) {
      await catalog.checkWritable(changes.filter(isFact));
      for (const file of changes.filter(isFile)) checkWritable(pathOf(file));
    },
    async current(changes, undo) {
      const facts = (await catalog.current(changes.filter(isFact), undo)).values();
      return changes.map((change) => (isFile(change) ? read(change) : (facts.next().value ?? null)));
    },
    async write(changes, by) {
      const files = changes.filter(isFile);
      const conflicts = files.filter((file) => ![file.before, file.after].includes(read(file)));
      const outcome = conflicts.length > 0 ? { conflicts } : await catalog.write(changes.filter(isFact), by);
      if (outcome.conflicts.length > 0) return outcome;
      for (const file of files) {
        if (file.after !== null) writeWhole(pathOf(file), file.after);
        else remove(pathOf(file), resolve(dir));
      }
      return outcome;
    },
    async reverse(changes) {
      const reversal = await catalog.reverse(changes.filter(isFact));
      const files = opposites(changes.filter(isFile));
      const patched = files.some(({ name }) => name?.endsWith(".patch"));
      const left = patched ? ["If you applied its patch, take that back in your repository."] : [];
      return { changes: [...files, ...reversal.changes], leftovers: [...reversal.leftovers, ...left] };
    },
  };
}

/** With the folders that it leaves empty. */
function remove(path: string, home: string): void {
  rmSync(path, { force: true });
  for (let up = dirname(path); up !== home && up.startsWith(home); up = dirname(up))
    if (existsSync(up) && readdirSync(up).length === 0) rmdirSync(up);
}
