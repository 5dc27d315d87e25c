import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, parse as parsePath } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { z } from "zod";
import { Accounts } from "../accounts/accounts.js";
import { InputError } from "../core/errors.js";
import { list } from "../core/prose.js";
import { SuiteShelf } from "../suites/suite-shelf.js";
import { runScript } from "../warehouse/run-script.js";
import { importCatalog, syncCatalog } from "./catalog.js";
import { createProject, isProject } from "./project.js";
import { loadSettings, SETTINGS_FILE, STATE_FOLDER } from "./settings.js";
import { loadSuite } from "./suites.js";
import type { Workspace } from "./workspace.js";
import { type Place, storeLocation, withWorkspace } from "./workspace.js";

const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SAMPLES = join(PACKAGE_ROOT, "warehouses");
/** Marks a folder as the demo's own, and names its sample. */
const MARKER = ".metamend-sample";

export const SAMPLE_SUITE = "Sample questions";

const manifest = z.strictObject({
  about: z.string(),
  engine: z.enum(["duckdb", "sqlite"]),
  main: z.boolean().default(false),
});

export interface Sample extends z.infer<typeof manifest> {
  readonly name: string;
}

/** The main sample if no name is given. */
export function findSample(wanted: string | undefined): Sample {
  const samples = readdirSync(SAMPLES)
    .filter((name) => existsSync(join(SAMPLES, name, "sample.yaml")))
    .map((name) => ({ name, ...manifest.parse(parse(readFileSync(join(SAMPLES, name, "sample.yaml"), "utf8"))) }));
  const sample = samples.find(({ name, main }) => (wanted === undefined ? main : name === wanted));
  if (sample) return sample;
  throw new InputError(
    "usage",
    `There is no sample "${wanted}". Choose ${list(
      samples.map(({ name }) => name),
      "or",
    )}.`,
  );
}

/**
 * Makes the folder a project on the sample, and returns the path of its suite. An unfinished review there is
 * kept, and so is anyone's account; otherwise it starts over. Any other project is refused, so that the demo never touches a real catalog.
 */
export async function prepareSample(place: Place, sample: Sample): Promise<{ suite: string; resumed: boolean }> {
  const { dir } = place;
  if (typeof storeLocation(place) !== "string")
    throw new InputError(
      "usage",
      "The demo would put its sample into your team's store. Unset METAMEND_DATABASE_URL for it.",
    );
  const file = sampleFile(sample);
  const suite = join(dir, `${sample.name}-questions.yaml`);
  const marker = join(dir, MARKER);
  const earlier = existsSync(marker) ? findSample(readFileSync(marker, "utf8").trim()) : undefined;
  const warehouse = isProject(dir) ? loadSettings(dir, place.env).warehouse : undefined;
  const foreign = earlier
    ? isProject(dir) && warehouse !== `${earlier.name}.${earlier.engine}`
    : [SETTINGS_FILE, STATE_FOLDER, file].some((name) => existsSync(join(dir, name)));
  if (foreign) {
    throw new InputError("project_exists", `${dir} holds a project of your own. Give the demo another folder with -C.`);
  }
  if (warehouse === file && existsSync(suite) && existsSync(join(dir, file))) {
    const inUse = await withWorkspace(
      place,
      async ({ proposals, store }) =>
        (await proposals.list()).some(({ status }) => status === "pending") ||
        (await new Accounts(store.db).anyGuests()),
    );
    if (inUse) return { suite, resumed: true };
  }

  mkdirSync(dir, { recursive: true });
  writeFileSync(marker, `${sample.name}\n`);
  const settings = warehouse === file ? readFileSync(join(dir, SETTINGS_FILE)) : undefined;
  for (const name of [SETTINGS_FILE, STATE_FOLDER]) rmSync(join(dir, name), { recursive: true, force: true });
  await buildSample(sample, dir, (fill) => createProject(place, { warehouse: file }, fill), parsePath(suite).name);
  if (settings) writeFileSync(join(dir, SETTINGS_FILE), settings);
  if (!existsSync(suite)) copyFileSync(suiteOf(sample), suite);
  return { suite, resumed: false };
}

export function sampleFile({ name, engine }: Sample): string {
  return `${name}.${engine}`;
}

function suiteOf({ name }: Sample): string {
  return join(PACKAGE_ROOT, "questions", `${name}.yaml`);
}

/** Builds the sample's warehouse in the folder, and fills the catalog and the suites of the workspace that `open` lends. */
export async function buildSample(
  sample: Sample,
  dir: string,
  open: (fill: (workspace: Workspace) => Promise<void>) => Promise<void>,
  suiteName: string = SAMPLE_SUITE,
): Promise<void> {
  const path = join(dir, sampleFile(sample));
  const source = (name: string): string => join(SAMPLES, sample.name, name);
  mkdirSync(dir, { recursive: true });
  // A file that is there is taken for whole, so it is built under another name.
  const draft = join(dir, `building-${sampleFile(sample)}`);
  for (const file of [path, draft]) for (const ending of ["", ".wal"]) rmSync(file + ending, { force: true });
  await runScript(sample.engine, draft, readFileSync(source("build.sql"), "utf8"));
  renameSync(draft, path);
  await open(async (workspace) => {
    await syncCatalog(workspace);
    await importCatalog(workspace, [source("catalog.yaml")], "the sample");
    const shelf = new SuiteShelf(workspace.store);
    if ((await shelf.list()).length === 0)
      await shelf.add(suiteName, (await loadSuite(workspace, suiteOf(sample), undefined)).questions);
  });
  // What happened to the warehouse after its catalog was written.
  if (existsSync(source("later.sql"))) await runScript(sample.engine, path, readFileSync(source("later.sql"), "utf8"));
}
