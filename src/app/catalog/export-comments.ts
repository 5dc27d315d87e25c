import { loadDecisions } from "../../catalog/embedded/fact-rows.js";
import { factKey } from "../../catalog/facts.js";
import { sameText } from "../../catalog/sources/approved-text.js";
import { loadSources, saveSources } from "../../catalog/sources/source-rows.js";
import { sourcesOf } from "../../catalog/sources/sources.js";
import { mayReplace, withPrinted } from "../../catalog/sources/wanted-comment.js";
import { findNamed, findTable, type Target, targetName } from "../../core/names.js";
import type { TableSchema } from "../../core/schema.js";
import type { Comment } from "../../warehouse/comments.js";
import type { Workspace } from "../project/workspace.js";

export interface CommentsExport {
  readonly sql: string;
  /** The tables and columns whose comments it sets. */
  readonly targets: readonly string[];
  readonly skipped: readonly { readonly target: string; readonly reason: string }[];
  readonly notes: readonly string[];
}

/** SQL that brings the warehouse's own comments in step with the catalog. It is never run here. */
export async function exportComments(workspace: Workspace): Promise<CommentsExport> {
  const warehouse = await workspace.warehouse();
  const [{ tables }, catalog] = [await warehouse.schema(), await workspace.catalog.read()];
  const synced = workspace.catalog.sync !== undefined;
  const sources = await loadSources(workspace.store);
  const keyOf = (target: Target) => factKey("description", target);
  const skipped: { target: string; reason: string }[] = [];
  const skip = (target: Target, reason: string): void => void skipped.push({ target: targetName(target), reason });

  const wanted = new Map<Comment, string>();
  for (const table of catalog.tables) {
    const live = synced ? findNamed(tables, table.name) : findTable(tables, table.name);
    for (const { column, text } of textsOf(table)) {
      const found = column === null ? live : findNamed(live?.columns ?? [], column);
      if (!live || !found) {
        if (text) skip({ table: table.name, column }, "The warehouse has no such table or column.");
        continue;
      }
      const target = { table: live.name, column: column && found.name };
      if (sameText(found.description, text)) continue;
      if (!mayReplace(found.description, text, sourcesOf(sources, keyOf(target)), synced))
        skip(target, synced ? CHANGED : "Its comment has words that the catalog lacks, and may be the later text.");
      else if (/[\0\p{Surrogate}]/u.test(text)) skip(target, "It has a character that no SQL text can hold.");
      else wanted.set({ ...target, kind: live.kind, text }, found.description);
    }
  }

  const { sql, refused, notes = [] } = await warehouse.commentScript([...wanted.keys()]);
  for (const [comment, reason] of refused) skip(comment, reason);
  const printed = [...wanted].filter(([comment]) => !refused.has(comment));
  await workspace.store.transaction(async (store) => {
    const [now, decisions] = [await loadSources(store), await loadDecisions(store)];
    const marked = printed.map(([comment, was]) => {
      const key = keyOf(comment);
      const applied = decisions(key).filter(({ undo }) => !undo);
      return withPrinted(sourcesOf(now, key), was, comment.text, applied);
    });
    await saveSources(store, marked);
  });
  return { sql, targets: printed.map(([comment]) => targetName(comment)), skipped, notes };
}

const CHANGED = "Its comment has changed in the warehouse since the last sync. Sync the catalog, and export again.";

function textsOf({ description, columns }: TableSchema): { column: string | null; text: string }[] {
  return [{ column: null, text: description }, ...columns.map((own) => ({ column: own.name, text: own.description }))];
}
