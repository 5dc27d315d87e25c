import { parse } from "node:path";
import { z } from "zod";
import { type DataFile, validate } from "../../io/formats/data-file.js";
import { type Entry, placeIn } from "./entry.js";

const column = z.object({
  column_name: z.string(),
  data_type: z.string().optional(),
  column_description: z.string().nullish(),
});
const metadata = z.object({ table_metadata: z.record(z.string(), z.array(column)), glossary: z.string().nullish() });

/** Defog's metadata file. Its glossary is free text about the whole database, so it becomes one document. */
export function defogEntries(file: DataFile): Entry[] {
  const { table_metadata, glossary } = validate(file, metadata, { noun: "field", known: [] });
  const columns = Object.entries(table_metadata).flatMap(([table, items]) =>
    items.map(({ column_name: column, data_type: type, column_description }, i): Entry => {
      const description = column_description?.trim();
      return { ...placeIn(file, "table_metadata", table, i), about: "asset", table, column, type, description };
    }),
  );
  const [text, tables] = [glossary?.trim(), Object.keys(table_metadata)];
  const title = `Glossary of ${parse(file.path).name}`;
  return text ? [...columns, { ...placeIn(file, "glossary"), about: "document", title, text, tables }] : columns;
}
