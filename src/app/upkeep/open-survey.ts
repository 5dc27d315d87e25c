import type { Catalog } from "../../catalog/catalog.js";
import { InputError } from "../../core/errors.js";
import { findTable } from "../../core/names.js";
import { likelyMeant } from "../../core/prose.js";
import { hideSecrets } from "../../io/secrets.js";
import { Privacy } from "../../privacy/privacy.js";
import { Survey } from "../../upkeep/survey.js";
import type { Workspace } from "../project/workspace.js";

export async function openSurvey(workspace: Workspace, catalog: Catalog, signal?: AbortSignal): Promise<Survey> {
  const { limits, privacy: rules } = workspace.settings;
  const warehouse = await workspace.warehouse();
  const schema = await warehouse.schema();
  const privacy = new Privacy(catalog, rules, warehouse.dialect, { warehouse, schema });
  return new Survey({
    warehouse,
    schema,
    privacy,
    limits,
    signal,
    redact: (text) => hideSecrets(text, workspace.place.env),
  });
}

/** The catalog's own names for the tables that a user gave. Undefined if they gave none, which stands for all. */
export function tablesNamed({ tables }: Catalog, given: readonly string[] = []): string[] | undefined {
  const named = given.map((name) => {
    const table = findTable(tables, name);
    if (table) return table.name;
    const meant = likelyMeant(
      name,
      tables.map((other) => other.name),
    );
    throw new InputError(
      "table_not_found",
      `The catalog has no table "${name}".${meant ? ` Did you mean "${meant}"?` : ""}`,
    );
  });
  return named.length > 0 ? named : undefined;
}
