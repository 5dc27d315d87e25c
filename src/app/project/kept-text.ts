import { MetamendError } from "../../core/errors.js";
import { maskContacts } from "../../privacy/contents.js";
import { Privacy } from "../../privacy/privacy.js";
import { maskLookalikes, type TypedNames } from "../../privacy/typed-names.js";
import { COMMON_REASONS } from "../../proposals/review.js";
import { erase } from "../../store/erase.js";
import { maskOf } from "../review/since-drafted/now-personal.js";
import { typedNames } from "./open-privacy.js";
import type { Workspace } from "./workspace.js";

/**
 * A person's free words as they may be stored: without contact details or names. An outage masks more, and fails
 * nothing. Call it outside any transaction, since it may wait for the warehouse.
 */
export async function keptText(workspace: Workspace, typed = ""): Promise<string> {
  const text = maskContacts(typed.trim());
  if (!/\s/.test(text) || COMMON_REASONS.includes(text)) return text;
  const names = await workspace.catalog
    .read()
    .then((catalog) =>
      typedNames(workspace, catalog, new Privacy(catalog, workspace.settings.privacy, workspace.dialect)),
    )
    .catch((error: unknown) => (error instanceof MetamendError ? undefined : Promise.reject(error)));
  return names ? withoutNames(workspace, names, text) : maskLookalikes(text);
}

/** A name that is found is also taken out of all that was stored before. What only looks like one is not. */
export async function withoutNames({ store }: Workspace, names: TypedNames, text: string): Promise<string> {
  const found = await names.namesIn(text);
  if (found.length > 0) await erase(store, maskOf(found.map((value) => ({ type: "text", value }))));
  return names.mask(text);
}
