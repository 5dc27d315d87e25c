import type { Catalog } from "../../catalog/catalog.js";
import type { TypedNames } from "../../privacy/typed-names.js";
import type { MemoryEntry } from "../../proposals/memory.js";
import { withoutNames } from "../project/kept-text.js";
import { PastValues } from "../project/past-values.js";
import type { Workspace } from "../project/workspace.js";
import { nowPersonal } from "./since-drafted/now-personal.js";

/** Entries of the memory as a model or a catalog may have them: without people's names, or values that are personal now. */
export async function screenLessons(
  workspace: Workspace,
  catalog: Catalog,
  names: TypedNames,
  entries: readonly MemoryEntry[],
): Promise<MemoryEntry[]> {
  if (entries.length === 0) return [];
  const past = await PastValues.of(workspace, await nowPersonal(workspace, async () => catalog));
  const mask = async (text: string | null): Promise<string | null> => text && names.mask(text);
  const screened: MemoryEntry[] = [];
  for (const { reason, wording, changes, ...entry } of past.hide(entries)) {
    const turnedDown = changes
      .slice(0, 1)
      .map(async (main) => ({ ...main, before: await mask(main.before), after: await mask(main.after) }));
    screened.push({
      ...entry,
      changes: await Promise.all(turnedDown),
      reason: await withoutNames(workspace, names, reason),
      wording: wording && (await withoutNames(workspace, names, wording)),
    });
  }
  return screened;
}
