import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { initProject } from "../../src/app/project/init.js";
import { openProject } from "../../src/app/project/workspace.js";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { writeFiles } from "./folders.js";
import { scratch, whenDone } from "./scratch.js";

/** An observatory's log, which resembles no sample. It runs on every engine. */
export const OBSERVATORY = `
CREATE TABLE domes (id INTEGER PRIMARY KEY, name VARCHAR(40), site VARCHAR(40));
INSERT INTO domes VALUES (1, 'North', 'Mauna Kea'), (2, 'South', 'La Silla'), (3, 'East', 'La Silla');

CREATE TABLE bands (id INTEGER PRIMARY KEY, label VARCHAR(40));
INSERT INTO bands VALUES (1, 'Infrared'), (2, 'Visible'), (3, 'X-Ray');

CREATE TABLE observers (id INTEGER PRIMARY KEY, handle VARCHAR(40), email VARCHAR(40), badge VARCHAR(40));
INSERT INTO observers VALUES (1, 'owl', 'owl@example.com', 'B-7731'), (2, 'lark', 'lark@example.com', 'B-9902');

CREATE TABLE exposures (
  id INTEGER PRIMARY KEY, dome_id INTEGER, band_id INTEGER, sky VARCHAR(40), grade VARCHAR(1), span INTEGER,
  frames INTEGER, good_frames INTEGER, lost INTEGER, snr INTEGER, is_test INTEGER,
  FOREIGN KEY (dome_id) REFERENCES domes (id), FOREIGN KEY (band_id) REFERENCES bands (id)
);
INSERT INTO exposures VALUES
  (1, 1, 1, 'Clear', 'A', 600, 10, 9, 1, 41, 0), (2, 1, 2, 'Clear', 'A', 1200, 20, 17, 2, 52, 0),
  (3, 2, 2, 'Hazy', 'R', 300, 8, 3, 4, 9, 0), (4, 2, 3, 'Clear', 'B', 1800, 30, 28, 0, 77, 0),
  (5, 3, 2, 'Cloudy', 'R', 120, 4, 1, 3, 4, 1), (6, 3, 2, 'Hazy', 'R', 900, 12, 5, 5, 13, 0),
  (7, 1, 1, 'Clear', 'A', 2400, 40, 39, 1, 95, 0);

CREATE TABLE targets (id INTEGER PRIMARY KEY, name VARCHAR(40));
INSERT INTO targets VALUES (1, 'Vega');
CREATE TABLE targets_new (id INTEGER PRIMARY KEY, name VARCHAR(40));
INSERT INTO targets_new VALUES (1, 'Vega'), (2, 'Deneb');
`;

/** A folder with the observatory's database and any other files. */
export async function observatoryFolder(files = {}, engine = "sqlite") {
  const dir = scratch(files);
  await runScript(engine, join(dir, "log.db"), OBSERVATORY);
  return dir;
}

/** The files of each project that has been started, since copying them is many times quicker than starting another. */
const started = new Map();

function filesIn(dir) {
  const names = readdirSync(dir, { recursive: true }).filter((name) => statSync(join(dir, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(dir, name))]));
}

/** An open workspace on the observatory. `more` changes the warehouse before the catalog is filled, and `later` after. */
export async function observatory({ engine = "sqlite", catalog, more, later, settings, env = {} } = {}) {
  const key = JSON.stringify([engine, more]);
  // A store on a server is no file that could be copied.
  const files = env.METAMEND_DATABASE_URL ? undefined : started.get(key);
  const dir = files ? scratch(files) : await observatoryFolder({}, engine);
  const place = { dir, env: { PATH: process.env.PATH, ...env }, actor: "tester" };
  if (!files) {
    if (more) await runScript(engine, join(dir, "log.db"), more);
    await initProject(place, join(dir, "log.db"));
    if (!env.METAMEND_DATABASE_URL) started.set(key, filesIn(dir));
  }
  if (later) await runScript(engine, join(dir, "log.db"), later);
  // Starting a second query process takes longer than all of a test's queries.
  const limits = { queryProcesses: 1, ...settings?.limits };
  writeFiles(dir, { "metamend.yaml": stringify({ warehouse: "log.db", ...settings, limits }) });
  const workspace = await openWorkspace(place);
  if (catalog) await describeIn(workspace, catalog);
  return workspace;
}

/** A project's workspace, open until the test ends. */
export async function openWorkspace(place) {
  const workspace = await openProject(place);
  whenDone(() => workspace.close().then(() => workspace.store.close()));
  return workspace;
}

export function describeIn(workspace, catalog) {
  writeFiles(workspace.place.dir, { "catalog.yaml": stringify(catalog) });
  return importCatalog(workspace, [join(workspace.place.dir, "catalog.yaml")]);
}

/** A catalog file that gives one column, such as `exposures.sky`, a description or other fields. */
export function column(name, fields) {
  const [table, own] = name.split(".");
  const rest = typeof fields === "string" ? { description: fields } : fields;
  return { tables: [{ name: table, columns: [{ name: own, ...rest }] }] };
}

/** Runs the questions. If they have an `answer`, those stand in for the agent. */
export function runQuestions(workspace, questions, options = {}) {
  const { dir } = workspace.place;
  const all = questions.map((question, i) => ({ id: `q${i + 1}`, ...question }));
  writeFiles(dir, {
    "suite.yaml": stringify({ questions: all.map(({ answer, says, ...question }) => question) }),
    "answers.jsonl": all.map(({ id, answer, says }) => JSON.stringify({ id, sql: answer, ...says })).join("\n"),
  });
  const answers = "answer" in all[0] ? join(dir, "answers.jsonl") : undefined;
  return runSuite(workspace, join(dir, "suite.yaml"), { answers, ...options });
}
