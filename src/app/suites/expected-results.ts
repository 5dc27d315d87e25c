import { oneLine, shorten } from "../../core/prose.js";
import { Privacy } from "../../privacy/privacy.js";
import type { Preview } from "../../runs/attempt/attempt.js";
import { previewOf } from "../../runs/attempt/record-attempt.js";
import type { Workspace } from "../project/workspace.js";

/** What an expected query gives, for the person who is to confirm it. Personal values are masked. */
export type ExpectedResult = { readonly sql: string } & ({ readonly result: Preview } | { readonly problem: string });

export async function openResults(workspace: Workspace): Promise<(sql: string) => Promise<ExpectedResult>> {
  const warehouse = await workspace.warehouse();
  const privacy = await Privacy.on(warehouse, await workspace.catalog.read(), workspace.settings.privacy);
  const screened = privacy.screening(warehouse);
  return async (sql) => {
    const result = await screened.query(sql);
    return result.ok
      ? { sql, result: previewOf({ result, mask: await privacy.rowMask(sql, result) }) }
      : { sql, problem: shorten(oneLine(result.message), 400) };
  };
}
