import { defaultSettings } from "../../src/app/project/settings.js";
import { Privacy } from "../../src/privacy/privacy.js";
import { Survey } from "../../src/upkeep/survey.js";

/** A survey, and a catalog with the warehouse's tables. `descriptions` are by `table` or `table.column`. */
export async function surveyOf(warehouse, { descriptions = {}, sampleRows = 10_000, signal } = {}) {
  const schema = await warehouse.schema();
  const about = (name) => ({ description: descriptions[name] ?? "", tags: [], terms: [] });
  const tables = schema.tables.map((table) => ({
    ...table,
    ...about(table.name),
    owners: [],
    columns: table.columns.map((column) => ({ ...column, ...about(`${table.name}.${column.name}`) })),
  }));
  const catalog = { tables, terms: [], documents: [] };
  const privacy = await Privacy.on(warehouse, catalog, defaultSettings().privacy);
  return {
    catalog,
    survey: new Survey({ warehouse, schema, privacy, limits: { probeSeconds: 30, sampleRows }, signal }),
  };
}
