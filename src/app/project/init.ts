import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { stringify } from "yaml";
import type { LocationChoice } from "../../catalog/datahub/read/locate.js";
import { InputError } from "../../core/errors.js";
import { unreadable } from "../../io/files/file-error.js";
import { isServerUrl, splitPassword } from "../../warehouse/server/address.js";
import { syncCatalog } from "../catalog/fill-catalog.js";
import { PASSWORD_VARIABLE, SavedPassword } from "./saved-password.js";
import { defaultSettings, expand, SETTINGS_FILE, STATE_FOLDER, secretsFile } from "./settings.js";
import { type Place, type Workspace, withWorkspace } from "./workspace.js";

const HEADING = "# Keep secrets out of this file: write ${NAME} to take a value from the environment.";
const HINTS = `
# gemini:NAME, openai:NAME, command:CMD or none. The default is Gemini if GEMINI_API_KEY is set, else none.
# model: none

# Your own agent, in place of Metamend's.
# agent:
#   url: https://example.com/text-to-sql
#   headers:
#     Authorization: Bearer \${AGENT_TOKEN}
`;

/** A new project's settings, as its file will have them. */
interface NewSettings {
  warehouse?: string;
  datahub?: object;
}

export interface InitOptions extends LocationChoice {
  readonly datahub?: string;
  readonly datahubMcp?: string;
}

export interface Initialised {
  readonly catalog: string;
  readonly tables: number;
  readonly columns: number;
  readonly notes: readonly string[];
}

export function isProject(dir: string): boolean {
  return existsSync(join(dir, SETTINGS_FILE));
}

/** Starts a project on a warehouse's path or URL, and fills its catalog or finds it in DataHub. */
export function initProject(place: Place, source: string, options: InitOptions = {}): Promise<Initialised> {
  const { datahub: url, datahubMcp: mcp, platform, database, environment } = options;
  const settings: NewSettings = { warehouse: isServerUrl(source) ? source : pathFrom(place.dir, source) };
  if (url !== undefined || mcp !== undefined) settings.datahub = { url, mcp };
  else if (platform ?? database ?? environment) {
    throw new InputError("usage", "--platform, --database and --environment go with --datahub or --datahub-mcp.");
  }
  return createProject(place, settings, async (workspace) => {
    const { catalog } = workspace;
    const { tables, notes } = await (await workspace.warehouse()).schema();
    const columns = tables.reduce((sum, table) => sum + table.columns.length, 0);
    const outcome = { catalog: catalog.label, tables: tables.length, columns, notes: [...notes] };
    if (catalog.locate) {
      const names = tables.map(({ name }) => name);
      const { location, note } = await catalog.locate(names, options);
      settings.datahub = { url, mcp, ...location };
      outcome.notes.push(note);
    } else await syncCatalog(workspace);
    const saved = `The password is in ${join(STATE_FOLDER, "secrets.yaml")}, which git ignores.`;
    if (literalPassword(source)) outcome.notes.push(`${saved} Elsewhere, set ${PASSWORD_VARIABLE}.`);
    return outcome;
  });
}

function pathFrom(dir: string, path: string): string {
  const inside = relative(dir, path) || ".";
  return (inside.split(sep)[0] === ".." || isAbsolute(inside) ? path : inside).replaceAll("${", () => "$${");
}

/** A password that was typed out, and is no `${NAME}`. */
function literalPassword(source: string | undefined): ReturnType<typeof splitPassword> {
  const split = splitPassword(source ?? "", `\${${PASSWORD_VARIABLE}}`);
  return split && !/^\$\{\w+\}$/.test(split.password) ? split : undefined;
}

/** Writes the settings, to which `fill` may add, only once it has worked. If it fails, nothing is left behind. */
export async function createProject<T>(
  place: Place,
  settings: NewSettings,
  fill: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const path = join(place.dir, SETTINGS_FILE);
  const step = { command: "catalog sync", sentence: 'To use another warehouse, change "warehouse" there and run {}.' };
  if (isProject(place.dir)) throw new InputError("project_exists", `${path} already exists.`, step);
  const secret = literalPassword(settings.warehouse);
  const written = secret?.url ?? settings.warehouse;
  const env = { ...place.env, ...(secret && { [PASSWORD_VARIABLE]: secret.password }) };
  const warehouse =
    written && expand(written, env, (problem) => new InputError("missing_variable", `--warehouse: ${problem}`));
  const state = join(place.dir, STATE_FOLDER);
  let created: string | undefined;
  try {
    created = mkdirSync(place.dir, { recursive: true }) ?? (existsSync(state) ? undefined : state);
  } catch (error) {
    throw unreadable(place.dir, error);
  }
  try {
    const result = await withWorkspace(place, fill, defaultSettings({ ...settings, warehouse }));
    if (secret && warehouse) new SavedPassword(secretsFile(place.dir), place.dir).save(secret.password, warehouse);
    const body = written
      ? stringify({ ...settings, warehouse: written }, { lineWidth: 0 })
      : "# warehouse: data.duckdb\n";
    writeFileSync(path, `${HEADING}\n\n${body}${HINTS}`);
    return result;
  } catch (error) {
    if (created !== undefined) rmSync(created, { recursive: true, force: true });
    throw error;
  }
}
