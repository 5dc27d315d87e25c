// Each source column is shuffled, shifted, made partly and wholly null, and made constant in DuckDB, and then dropped
// to see what breaks. dbt builds a project once and its compiled SQL is replayed, with four columns confirmed by real
// builds. A changed column that is listed as possible is not counted as missed. PIVOT, COLUMNS() and * RENAME are taken
// to use all that they are given, and so list needlessly.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { dbtCase } from "./dbt.js";
import { viewsCase } from "./views.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const isDbt = (folder) => existsSync(join(folder, "dbt_project.yml"));
const isCase = (folder) => isDbt(folder) || existsSync(join(folder, "build.sql"));
const casesIn = (folder) =>
  isCase(folder)
    ? [folder]
    : readdirSync(folder)
        .map((name) => join(folder, name))
        .filter(isCase);

/** `data` has cases to run in the place of the project's own. `keep` is a file for every pair that was counted. */
export async function run(data, { only, keep }) {
  const folders = (data ? [data] : ["../../test/dbt/project", "../worlds/data", "cases"].map(here)).flatMap(casesIn);
  const chosen = folders.filter((folder) => !only || only.split(",").includes(basename(folder)));
  if (chosen.length === 0) throw new Error("There is no case: a folder with a build.sql or a dbt_project.yml.");
  const tallies = {};
  const save = (more = {}) => keep && writeFileSync(keep, JSON.stringify({ ...tallies, ...more }, null, 2));
  for (const folder of chosen) {
    const name = basename(folder);
    console.error(`${name}…`);
    if (isDbt(folder)) {
      const { replay, rebuilt } = await dbtCase(folder, (own) => save({ [`${name}, replayed`]: own }));
      Object.assign(tallies, { [`${name}, replayed`]: replay, [`${name}, rebuilt by dbt`]: rebuilt });
    } else tallies[name] = await viewsCase(folder);
    save();
  }
  const counted = (tally) => Object.fromEntries(Object.entries(tally).map(([key, own]) => [key, own.length ?? own]));
  console.table(Object.fromEntries(Object.entries(tallies).map(([name, tally]) => [name, counted(tally)])));
  const missed = Object.values(tallies).flatMap((tally) => [...tally.missed, ...(tally["broken, missed"] ?? [])]);
  for (const pair of missed) console.log(`Missed: ${pair}`);
  if (missed.length > 0) process.exitCode = 1;
}
