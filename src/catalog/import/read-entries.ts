import { readdirSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { parseJson, parseYaml } from "../../io/data-file.js";
import { csvRecords } from "../../io/records.js";
import { fileError, readTextFile, type SizeLimit } from "../../io/text-file.js";
import { catalogFileEntries } from "./catalog-file.js";
import { DICTIONARY_HEADERS, dictionaryEntries } from "./dictionary.js";
import type { Entry } from "./entry.js";

const IMPORTABLE = /\.(csv|tsv|ya?ml|json|md)$/i;

/** Reads a file, or every catalog file in a folder and below it. */
export function readEntries(path: string, limit: SizeLimit): Entry[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return readFile(path, limit);
  const files = readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((file) => IMPORTABLE.test(file) && !/(^|[\\/])(\.|~\$)|(^|[\\/])(metamend\.yaml|readme\.md)$/i.test(file))
    .sort();
  if (files.length === 0) throw fileError(path, null, "the folder has no .csv, .yaml, .json or .md files.");
  return files.flatMap((file) => readFile(join(path, file), limit));
}

function readFile(path: string, limit: SizeLimit): Entry[] {
  const text = readTextFile(path, limit);
  if (text.trim() === "") throw fileError(path, null, "the file is empty.");
  switch (extname(path).toLowerCase()) {
    case ".csv":
    case ".tsv":
      return dictionaryEntries(path, csvRecords(path, text, { headerNames: DICTIONARY_HEADERS }));
    case ".yaml":
    case ".yml":
      return catalogFileEntries(parseYaml(path, text));
    case ".json":
      return catalogFileEntries(parseJson(path, text));
    case ".md": {
      const [heading = "", title = basename(path, extname(path))] = /^\s*# +(.*\S)/.exec(text) ?? [];
      return [{ path, line: 1, about: "document", title, text: text.slice(heading.length).trim(), tables: [] }];
    }
    default:
      throw fileError(path, null, "unknown format. The name must end in .csv, .yaml, .json or .md.");
  }
}
