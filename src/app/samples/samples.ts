import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join, parse as parsePath } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { z } from "zod";
import { InputError, RefusedError } from "../../core/errors.js";
import { list } from "../../core/prose.js";
import { heldLeases } from "../../store/lease.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { runScript } from "../../warehouse/run-script.js";
import { importCatalog, syncCatalog } from "../catalog/fill-catalog.js";
import { createProject, isProject } from "../project/init.js";
import { defaultSettings, loadSettings, SETTINGS_FILE, STATE_FOLDER, secretsFile } from "../project/settings.js";
import { type Place, storeLocation, type Workspace, withWorkspace } from "../project/workspace.js";
import { loadSuite } from "../suites/load-suite.js";

const PACKAGE_ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const SAMPLES = join(PACKAGE_ROOT, "warehouses");

const SAMPLE_SUITE = "Sample questions";
/** Where the catalog's history says that a sample's own text came from. */
const SAMPLE_IMPORT = "the sample";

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
  const names = samples.map(({ name }) => name);
  throw new InputError("usage", `There is no sample "${wanted}". Choose ${list(names, "or")}.`);
}

export function sampleFile({ name, engine }: Sample): string {
  return `${name}.${engine}`;
}

export function suiteOf({ name }: Sample): string {
  return join(PACKAGE_ROOT, "questions", `${name}.yaml`);
}

type Opener = (fill: (workspace: Workspace) => Promise<void>) => Promise<void>;

/** Builds the sample's warehouse in the folder, and fills the catalog and the suites of the workspace that `open` lends. */
export async function buildSample(
  sample: Sample,
  dir: string,
  open: Opener,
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
    const shelf = new StoredSuites(workspace.store);
    if ((await shelf.list()).length === 0)
      await shelf.add(suiteName, (await loadSuite(workspace, suiteOf(sample), undefined)).questions);
    await importCatalog(workspace, [source("catalog.yaml")], SAMPLE_IMPORT);
  });
  // What happened to the warehouse after its catalog was written.
  if (existsSync(source("later.sql"))) await runScript(sample.engine, path, readFileSync(source("later.sql"), "utf8"));
}

/** Marks a folder as the demo's own, and names its sample. */
const MARKER = ".metamend-sample";

/** The sample that the demo has put in this folder, if any. */
export function sampleIn(dir: string): Sample | undefined {
  const marker = join(dir, MARKER);
  return existsSync(marker) ? findSample(readFileSync(marker, "utf8").trim()) : undefined;
}

/**
 * Makes the folder a project on the sample, and returns the path of its suite. It adds what is missing and, unless it is
 * told to start over, removes nothing. Any other project is refused, so that the demo never touches a real catalog.
 */
export async function prepareSample(
  place: Place,
  sample: Sample,
  { startOver = false } = {},
): Promise<{ suite: string; resumed: boolean }> {
  const { dir } = place;
  if (typeof storeLocation(place) !== "string")
    throw new InputError(
      "usage",
      "The demo would put its sample into your team's store. Unset METAMEND_DATABASE_URL for it.",
    );
  const [file, earlier] = [sampleFile(sample), sampleIn(dir)];
  const foreign = earlier
    ? isProject(dir) && loadSettings(dir, place.env).warehouse !== sampleFile(earlier)
    : [SETTINGS_FILE, STATE_FOLDER, file].some((name) => existsSync(join(dir, name)));
  if (foreign)
    throw new InputError("project_exists", `${dir} holds a project of your own. Give the demo another folder with -C.`);
  if (earlier && startOver) await clear(place, earlier, sample);
  else if (earlier && earlier.name !== sample.name) {
    const advice = "Give the demo another folder with -C, or delete that work with --start-over.";
    throw new InputError("project_exists", `${dir} holds the demo on the sample ${earlier.name}. ${advice}`);
  }

  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, MARKER), `${sample.name}\n`);
  const suite = join(dir, `${sample.name}-questions.yaml`);
  if (!existsSync(suite)) copyFileSync(suiteOf(sample), suite);
  const resumed = await withWorkspace(place, isFilled, defaultSettings());
  if (!resumed || !existsSync(join(dir, file))) {
    // The catalog is filled from a new copy, since the warehouse that is there may have been changed.
    const building = mkdtempSync(join(dir, STATE_FOLDER, "building-"));
    try {
      const settings = defaultSettings({ warehouse: join(building, file) });
      const open: Opener = async (fill) => (resumed ? undefined : withWorkspace(place, fill, settings));
      await buildSample(sample, building, open, parsePath(suite).name);
      if (!existsSync(join(dir, file))) renameSync(join(building, file), join(dir, file));
    } finally {
      rmSync(building, { recursive: true, force: true });
    }
  }
  if (!isProject(dir)) await createProject(place, { warehouse: file }, async () => {});
  return { suite, resumed };
}

/** The import is the last step of filling a workspace, and its history stays. */
export async function isFilled({ store }: Pick<Workspace, "store">): Promise<boolean> {
  return (await store.count("catalog_history", { source: "import" })) > 0;
}

/** Deletes the state and the warehouse. The settings stay, with their secrets, unless they are for another sample. */
async function clear(place: Place, earlier: Sample, next: Sample): Promise<void> {
  const { dir } = place;
  const busy = await withWorkspace(place, ({ store }) => heldLeases(store.db, ""), defaultSettings());
  if (busy.length > 0)
    throw new RefusedError(
      "state_in_use",
      `A server or a command is at work in ${dir}. Stop it before you start over.`,
    );
  const kept = [".gitignore", basename(secretsFile(dir))];
  const state = readdirSync(join(dir, STATE_FOLDER)).filter((name) => !kept.includes(name));
  for (const name of [
    ...state.map((own) => join(STATE_FOLDER, own)),
    ...["", ".wal", "-wal", "-shm"].map((ending) => sampleFile(earlier) + ending),
    ...(earlier.name === next.name ? [] : [SETTINGS_FILE]),
  ])
    rmSync(join(dir, name), { recursive: true, force: true });
}
