import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { z } from "zod";
import { groupBy, isRecord } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Dialect } from "../../core/schema.js";
import { fileError } from "../../io/files/file-error.js";
import { readTextFile, type SizeLimit } from "../../io/files/text-file.js";
import { type DataFile, parseJson, parseYaml } from "../../io/formats/data-file.js";
import { csvRecords, workbookRecords } from "../../io/formats/records.js";
import { DEFAULT_DIALECT } from "../../sql/dialects/default.js";
import { datahubEntries } from "../datahub/files/datahub-entries.js";
import { glossaryEntries, isGlossaryFile } from "../datahub/files/glossary.js";
import { type Aspect, isDataHubFile, readAspects } from "../datahub/files/parse.js";
import { type Artifact, dbtArtifactKind, dbtEntries } from "../dbt/dbt-entries.js";
import { parseDbtJson } from "../dbt/json.js";
import { isOntology, isOssieFile } from "../ossie/model.js";
import { ossieEntries } from "../ossie/ossie-entries.js";
import { catalogFileEntries } from "./catalog-file.js";
import { defogEntries } from "./defog.js";
import { DICTIONARY_FORMAT, dictionaryEntries } from "./dictionary.js";
import type { Entry } from "./entry.js";

const IMPORTABLE = /\.(csv|tsv|xlsx|ya?ml|json|md)$/i;
const NO_CATALOG = /(^|[\\/])(\.|~\$)|(^|[\\/])(metamend\.yaml|(readme|source|license|notice|changelog)\.md)$/i;
const UNKNOWN_JSON =
  "not a dbt manifest or catalog, a DataHub export, an Ossie semantic model, Defog's metadata or Metamend's own format.";
const ONTOLOGY = 'an Apache Ossie ontology. Metamend reads only semantic models, which are under "semantic_model".';
/** The index of a DataHub data pack. */
const packIndex = z.object({ files: z.array(z.object({ path: z.string() })) });

/** Reads files, and the catalog files in folders and below them. The content tells the format. `platform` and `dialect` are the warehouse's. */
export async function readEntries(
  paths: readonly string[],
  options: { readonly limit: SizeLimit; readonly platform?: string; readonly dialect?: Dialect },
): Promise<{ entries: Entry[]; notes: string[] }> {
  const reader = new ImportReader(options.limit, options.dialect ?? DEFAULT_DIALECT);
  for (const path of paths) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) await reader.read(path, false);
    else for (const file of filesIn(path)) await reader.read(file, true);
  }
  // These two formats spread one table over several files.
  const dbt = [...groupBy(reader.artifacts, ({ path }) => dirname(path)).values()].flatMap((artifacts) => {
    const [manifest, catalog] = ["manifest", "catalog"].map((kind) =>
      artifacts.find(({ value }) => dbtArtifactKind(value) === kind),
    );
    return dbtEntries(manifest, catalog);
  });
  const datahub = datahubEntries(reader.aspects, options.platform).map(
    (entry): Entry => ({ ...entry, origin: { format: "datahub", name: basename(entry.path) } }),
  );
  const entries = [...datahub, ...dbt, ...reader.entries];
  if (entries.length === 0 && reader.notes[0])
    throw new InputError("invalid_file", `Nothing could be imported. ${reader.notes[0]}`);
  return { entries, notes: reader.notes };
}

function filesIn(folder: string): string[] {
  const target = [folder, join(folder, "target")].find((dir) => existsSync(join(dir, "manifest.json")));
  if (target)
    return ["manifest.json", "catalog.json"].map((name) => join(target, name)).filter((path) => existsSync(path));
  if (existsSync(join(folder, "dbt_project.yml"))) {
    throw fileError(folder, null, 'this dbt project has no target/manifest.json. Run "dbt docs generate" first.');
  }
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (file) => IMPORTABLE.test(file) && !NO_CATALOG.test(file),
  );
  if (files.length === 0) throw fileError(folder, null, "the folder has no .csv, .xlsx, .yaml, .json or .md files.");
  return files.sort().map((file) => join(folder, file));
}

class ImportReader {
  readonly aspects: Aspect[] = [];
  readonly artifacts: Artifact[] = [];
  readonly entries: Entry[] = [];
  readonly notes: string[] = [];
  readonly #done = new Set<string>();

  constructor(
    readonly limit: SizeLimit,
    readonly dialect: Dialect,
  ) {}

  /** `found`: it was not named, only found in a folder, so it may be something else. */
  async read(path: string, found: boolean): Promise<void> {
    if (this.#done.has(path)) return;
    this.#done.add(path);
    try {
      for (const entry of await this.#entriesOf(path, found)) this.entries.push(entry);
    } catch (error) {
      if (!(found && error instanceof InputError && error.code === "no_header")) throw error;
      this.notes.push(`${error.message} It was left out.`);
    }
  }

  async #entriesOf(path: string, found: boolean): Promise<Entry[]> {
    const [extension, name] = [extname(path).toLowerCase(), basename(path, extname(path))];
    if (extension === ".xlsx") {
      const { sheets, skipped } = await workbookRecords(path, DICTIONARY_FORMAT, this.limit);
      this.notes.push(
        ...skipped.map((sheet) => `${path}: left out the sheet "${sheet}", which has no "column" header.`),
      );
      const tableOf = (sheet: string): string => (/^(sheet|tabelle|feuil|hoja) ?\d*$/i.test(sheet) ? name : sheet);
      return sheets.flatMap(({ sheet, records }) => dictionaryEntries(records, tableOf(sheet)));
    }
    if (!IMPORTABLE.test(path) && existsSync(path)) {
      throw fileError(path, null, "unknown format. The name must end in .csv, .xlsx, .yaml, .json or .md.");
    }
    const text = readTextFile(path, this.limit);
    if (text.trim() === "") throw fileError(path, null, "the file is empty.");
    if (extension === ".json") return this.#json(path, text, found);
    if (extension === ".csv" || extension === ".tsv")
      return dictionaryEntries(csvRecords(path, text, DICTIONARY_FORMAT), name);
    if (extension === ".md") {
      const [heading = "", title = name] = /^\s*# +(.*\S)/.exec(text) ?? [];
      return [{ path, line: 1, about: "document", title, text: text.slice(heading.length).trim(), tables: [] }];
    }
    const file = parseYaml(path, text);
    if (isOssieFile(file.value)) return this.#ossie(file, found);
    return isGlossaryFile(file.value) ? glossaryEntries(file) : catalogFileEntries(file);
  }

  #ossie(file: DataFile, found: boolean): Entry[] {
    if (!isOntology(file.value)) return ossieEntries(file, this.dialect);
    if (!found) throw fileError(file.path, null, `this is ${ONTOLOGY}`);
    this.notes.push(`${file.path}: left out, since it is ${ONTOLOGY}`);
    return [];
  }

  async #json(path: string, text: string, found: boolean): Promise<Entry[]> {
    const value = parseDbtJson(path, text);
    const artifact = dbtArtifactKind(value);
    const pack = packIndex.safeParse(value).data;
    if (artifact === "manifest" || artifact === "catalog") this.artifacts.push({ path, value });
    else if (isDataHubFile(value)) for (const aspect of readAspects(path, value)) this.aspects.push(aspect);
    else if (pack) for (const file of pack.files) await this.read(join(dirname(path), basename(file.path)), false);
    else if (isOssieFile(value)) return this.#ossie(parseJson(path, text), found);
    else if (isRecord(value) && "table_metadata" in value) return defogEntries(parseJson(path, text));
    else if (isRecord(value) && ["tables", "terms", "documents"].some((key) => key in value))
      return catalogFileEntries(parseJson(path, text));
    else if (found) this.notes.push(`${path}: left out, since it is in no catalog format that Metamend knows.`);
    else throw fileError(path, null, UNKNOWN_JSON);
    return [];
  }
}
