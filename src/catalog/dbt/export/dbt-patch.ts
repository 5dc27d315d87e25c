import { posix } from "node:path";
import { type Target, targetName } from "../../../core/names.js";
import { filePatch } from "../../../io/files/patch.js";
import { sameText } from "../../sources/approved-text.js";
import type { Exported } from "../../sources/sources.js";
import { newPropertiesFile } from "./edit-yaml.js";
import { resourceFinder, type Tables } from "./finder.js";
import { literal, rendered } from "./jinja.js";
import type { DbtProject } from "./project.js";
import { findSpot, type Item, itemsOf, type Properties, readProperties, topOf } from "./properties.js";
import type { Resource } from "./resources.js";
import { type TextHistory, wantedText } from "./wanted-text.js";

export type Described = Target & TextHistory;

export interface DbtPatch {
  /** For `git apply` or `patch -p1` in the dbt project's folder. Empty if the project has it all already. */
  readonly patch: string;
  readonly files: readonly string[];
  readonly skipped: readonly { readonly target: string; readonly reason: string }[];
}

type Files = Map<string, Properties>;
type Outcome = { readonly reasons: readonly string[]; readonly exported?: readonly Exported[] };

/** Turns approved edits into a patch for a dbt project's own YAML files. It changes no file. */
export function dbtPatch(
  project: DbtProject,
  all: readonly Described[],
  tables: Tables,
): DbtPatch & { readonly exported: readonly (Target & { readonly marks: readonly Exported[] })[] } {
  const find = resourceFinder(project, tables);
  const files: Files = new Map(project.properties);
  const outcomes = all.map((described) => {
    const found = find(described.table);
    const unplaced = (problem: string): Outcome => ({ reasons: described.applied.length > 0 ? [problem] : [] });
    if ("problem" in found) return { described, ...unplaced(found.problem) };
    const place = placeOf(found, project, files);
    return { described, ...("problem" in place ? unplaced(place.problem) : edit(place, described, project, files)) };
  });
  const changed = [...files].filter(([path, file]) => file !== project.properties.get(path));
  return {
    patch: changed.map(([path, { text }]) => filePatch(path, project.properties.get(path)?.text, text)).join(""),
    files: changed.map(([path]) => path),
    skipped: outcomes.flatMap(({ described, reasons }) =>
      reasons.map((reason) => ({ target: targetName(described), reason })),
    ),
    exported: outcomes.flatMap(({ described: { table, column }, exported }) =>
      exported?.length ? { table, column, marks: exported } : [],
    ),
  };
}

interface Place {
  readonly path: string;
  readonly file: Properties;
  readonly entry: Item;
  readonly version: Item | undefined;
}

/** The YAML is searched, since a manifest's `patch_path` may be older than the files. */
function placeOf(resource: Resource, project: DbtProject, files: Files): Place | { readonly problem: string } {
  const { id, kind, name, source } = resource;
  if (resource.package) return { problem: `It is ${id}, which belongs to the package ${resource.package}.` };
  const named = (wanted: string) => (item: Item) => String(item.fields.name) === wanted;
  const entriesIn = ([path, file]: [string, Properties]): Place[] => {
    const listed = itemsOf(topOf(file), kind);
    const entries = source ? listed.filter(named(source)).flatMap((one) => itemsOf(one, "tables")) : listed;
    return entries.filter(named(name)).map((entry) => {
      const version = itemsOf(entry, "versions").find(({ fields }) => String(fields.v) === resource.version);
      return { path, file, entry, version };
    });
  };
  const outdated = { problem: `The project's files do not match ${id} of its manifest. Run "dbt parse".` };
  const [place, another] = [...files].flatMap(entriesIn);
  if (place && another) return { problem: `Both ${place.path} and ${another.path} describe ${id}.` };
  if (place) return (resource.version || "versions" in place.entry.fields) && !place.version ? outdated : place;

  // dbt refuses a second entry for one node.
  const [unread] = [...project.broken].find(([, text]) => text.includes(name)) ?? [];
  if (unread) return { problem: `${unread} may describe it, and is not valid YAML in UTF-8.` };
  if (source || resource.version || !Object.values(project.files).some((paths) => paths.includes(resource.file)))
    return outdated;
  let path = posix.join(posix.dirname(resource.file), `${name}.yml`);
  while (files.has(path) || project.has(path)) path = posix.join(posix.dirname(path), `_${posix.basename(path)}`);
  const file = readProperties(newPropertiesFile(kind, name));
  return (file && entriesIn([path, file])[0]) ?? outdated;
}

function edit(place: Place, described: Described, { docs }: DbtProject, files: Files): Outcome {
  const { path, file, entry, version } = place;
  const spot = findSpot(file, entry, version, described.column);
  const own = spot.renderedTwice && version?.fields.description;
  const inGit = rendered(own ? rendered(spot.description, docs) : spot.description, docs);
  const wanted = wantedText(inGit, described);
  if (sameText(wanted.text, inGit)) return wanted;

  const protect = (text: string): string => (spot.renderedTwice ? literal(literal(text)) : literal(text));
  const kept = inGit.trimEnd();
  // A doc block may be shared, so it is never edited: words follow its call, and a replacement stands for the call.
  const continues = wanted.text.startsWith(kept) && (own || !spot.renderedTwice);
  const description = continues
    ? spot.description.trimEnd() +
      wanted.text.slice(kept.length).replace(/^(\.? ?)(.*)$/s, (_, gap, words) => gap + protect(words))
    : protect(wanted.text);
  const edited = spot.write(description);
  if (!edited) {
    const reason = `Writing it in ${path} would change more than this one description, as a YAML anchor does.`;
    return { reasons: [...wanted.reasons, reason], exported: wanted.exported.filter(({ seen }) => seen) };
  }
  files.set(path, edited);
  return wanted;
}
