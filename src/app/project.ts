import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { stringify } from "yaml";
import { InputError } from "../core/errors.js";
import { unreadable } from "../io/text-file.js";
import { type Synced, syncCatalog } from "./catalog.js";
import { defaultSettings, SETTINGS_FILE, STATE_FOLDER } from "./settings.js";
import { type Place, type Workspace, withWorkspace } from "./workspace.js";

export function isProject(dir: string): boolean {
  return existsSync(join(dir, SETTINGS_FILE));
}

/** Starts a project on a warehouse, and fills its catalog. */
export function initProject(place: Place, warehousePath: string): Promise<Synced> {
  const inside = relative(place.dir, warehousePath) || ".";
  const outside = inside.split(sep)[0] === ".." || isAbsolute(inside);
  return createProject(place, outside ? warehousePath : inside, syncCatalog);
}

/** Writes the settings only once `fill` has worked. If it fails, nothing is left behind. */
export async function createProject<T>(
  place: Place,
  warehouse: string | undefined,
  fill: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const path = join(place.dir, SETTINGS_FILE);
  if (isProject(place.dir)) {
    const advice = 'To use another warehouse, change "warehouse" there and run "metamend catalog sync".';
    throw new InputError("project_exists", `${path} already exists. ${advice}`);
  }
  const state = join(place.dir, STATE_FOLDER);
  let created: string | undefined;
  try {
    created = mkdirSync(place.dir, { recursive: true }) ?? (existsSync(state) ? undefined : state);
  } catch (error) {
    throw unreadable(place.dir, error);
  }
  try {
    const result = await withWorkspace(place, fill, { ...defaultSettings(), warehouse });
    writeFileSync(path, settingsText(warehouse));
    return result;
  } catch (error) {
    if (created !== undefined) rmSync(created, { recursive: true, force: true });
    throw error;
  }
}

function settingsText(warehouse: string | undefined): string {
  const line =
    warehouse === undefined
      ? "# warehouse: data.duckdb"
      : stringify({ warehouse: warehouse.replaceAll("${", () => "$${") }, { lineWidth: 0 }).trim();
  return `# Keep secrets out of this file: write \${NAME} to take a value from the environment.

${line}

# gemini:NAME, openai:NAME, command:CMD or none. The default is Gemini if GEMINI_API_KEY is set, else none.
# model: none

# Your own agent, in place of Metamend's.
# agent:
#   url: https://example.com/text-to-sql
#   headers:
#     Authorization: Bearer \${AGENT_TOKEN}
`;
}
