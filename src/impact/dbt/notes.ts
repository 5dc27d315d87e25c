import { count, list } from "../../core/prose.js";
import { modelName } from "./build.js";
import { type Pair, SIDES } from "./compare/pairs.js";
import type { Tables } from "./compare/tables.js";

const BUILDS = { before: "The base build", after: "The new build" };

function named(pairs: readonly Pair[]): string {
  const names = pairs.map(({ either }) => modelName(either));
  return list(names.length > 4 ? [...names.slice(0, 3), count(names.length - 3, "more model")] : names);
}

/** What the builds do not show, and what else a reviewer should know of them. */
export function notesOn(tables: Tables, hasChanges: boolean): string[] {
  const { builds, pairs } = tables;
  const uncatalogued = SIDES.filter((side) => !builds[side].catalog);
  const assumed = pairs.filter((pair) => tables.compared(pair)?.code?.isAssumed);
  const unbuilt = pairs.filter(
    (pair) =>
      pair.before &&
      pair.after &&
      tables.compared(pair)?.code?.isUntouched === false &&
      !(pair.before.built && pair.after.built),
  );
  // "dbt compile" leaves the catalog.json of an earlier command where it is.
  const isStale = builds.after.catalog !== undefined && !builds.after.isCatalogued && hasChanges;
  const stripped = pairs.filter(({ after }) => after?.resource_type === "model" && !after.raw && !after.compiled);
  const unhashed = pairs.filter(({ after }) => after?.resource_type === "seed" && after.digest === null);
  const promoted = pairs.flatMap(({ before, after }) =>
    before?.latest_version &&
    after?.version === after?.latest_version &&
    after &&
    after.version !== before.latest_version
      ? after
      : [],
  );
  const moved = pairs.flatMap(({ before, after }) =>
    before && after && modelName(before) !== modelName(after) ? `${modelName(before)} is now ${modelName(after)}` : [],
  );
  return [
    uncatalogued.length > 0 &&
      `${uncatalogued.length > 1 ? "Neither build has a" : `${BUILDS[uncatalogued[0] ?? "after"]} has no`} catalog.json, so the columns of sources and seeds, and types that no contract gives, were not compared. "dbt docs generate" writes it.`,
    uncatalogued.length === 0 &&
      unbuilt.length > 0 &&
      `The types of ${named(unbuilt)} are not in both builds' catalog.json, so only a contract's were compared.`,
    isStale &&
      'The new build\'s catalog.json is from another command than its manifest, so a new type may not show. Run "dbt docs generate" last.',
    assumed.length > 0 &&
      `The Jinja in ${named(assumed)} is as it was, but is not compiled alike in both builds, so a change to a variable there would not show.`,
    stripped.length > 0 &&
      `The manifest has no SQL for ${named(stripped)}, so only checksums and columns were compared.`,
    unhashed.length > 0 && `dbt keeps no checksum of ${named(unhashed)}, so a change to its rows would not show.`,
    ...promoted.map(({ name, version }) => `A ref() to ${name} now means version ${version}.`),
    moved.length > 0 &&
      `In the project, ${list(moved.length > 5 ? [...moved.slice(0, 4), `${moved.length - 4} more are moved`] : moved)}.`,
    hasChanges &&
      builds.after.metadata.generated_at < builds.before.metadata.generated_at &&
      "The base build is the newer one. If the two are the wrong way round, so is each change.",
  ].filter((note) => note !== false);
}
