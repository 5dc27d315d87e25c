import { basename, extname } from "node:path";
import { z } from "zod";
import { type DataFile, validate } from "../../io/formats/data-file.js";
import type { Entry } from "./entry.js";

const column = z.object({
  column_name: z.string(),
  data_type: z.string().optional(),
  column_description: z.string().nullish(),
});
const metadata = z.object({ table_metadata: z.record(z.string(), z.array(column)), glossary: z.string().nullish() });

/** Defog's metadata file. Its glossary is free text about the whole database, so it becomes one document. */
export function defogEntries(file: DataFile): Entry[] {
  const { path } = file;
  const { table_metadata, glossary } = validate(file, metadata, { noun: "field", known: [] });
  const columns = Object.entries(table_metadata).flatMap(([table, items]) =>
    items.map(
      (item, i): Entry => ({
        path,
        line: file.lineAt(["table_metadata", table, i]),
        about: "asset",
        table,
        column: item.column_name,
        type: item.data_type,
        description: item.column_description?.trim(),
      }),
    ),
  );
  if (!glossary?.trim()) return columns;
  const title = `Glossary of ${basename(path, extname(path))}`;
  return [
    ...columns,
    {
      path,
      line: file.lineAt(["glossary"]),
      about: "document",
      title,
      text: glossary.trim(),
      tables: Object.keys(table_metadata),
    },
  ];
}
