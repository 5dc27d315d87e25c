import { sameName } from "../../../core/names.js";
import { aliasOf, asText, type Build, type BuildNode, relationsOf } from "../build.js";

export interface Sides<T> {
  readonly before: T;
  readonly after: T;
}

export const SIDES = ["before", "after"] as const;
export type Side = (typeof SIDES)[number];

export function onBoth<T>(make: (side: Side) => T): Sides<T> {
  return { before: make("before"), after: make("after") };
}

/** One table in the two builds. It lacks a side where it is added or dropped. */
export type Pair = Partial<Sides<BuildNode>> & { readonly either: BuildNode };

/** The share of their words that two models have in common, from which one is taken for the other, moved. */
const ALIKE = 0.75;

/** Each after those that it reads, and the dropped ones first. A model's id changes with its file's name. */
export function pairUp(builds: Sides<Build>): Pair[] {
  const { before, after } = onBoth((side) => relationsOf(builds[side]));
  const [was, now] = [new Map(before.map((node) => [node.id, node])), new Set(after.map(({ id }) => id))];
  const gone = new Set(before.filter(({ id }) => !now.has(id)));
  const tests: ((old: BuildNode, node: BuildNode) => boolean)[] = [
    (old, node) => sameName(aliasOf(old), aliasOf(node)) && sameHome({ before: old, after: node }, builds),
    (old, node) => isMovable(old, node) && old.name === node.name,
    (old, node) => isMovable(old, node) && !!old.digest && old.digest === node.digest && old.raw === node.raw,
    (old, node) => isMovable(old, node) && likeness(old.raw, node.raw) >= ALIKE,
  ];
  for (const fits of tests) {
    for (const node of after.toSorted((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))) {
      const old = was.has(node.id) ? undefined : [...gone].find((other) => fits(other, node));
      if (old && gone.delete(old)) was.set(node.id, old);
    }
  }
  return [
    ...[...gone].map((node) => ({ before: node, either: node })),
    ...after.map((node) => {
      const old = was.get(node.id);
      return { ...(old && { before: old }), after: node, either: old ?? node };
    }),
  ];
}

/** A new version is no old one moved, however alike they are. */
function isMovable(old: BuildNode, node: BuildNode): boolean {
  return old.resource_type === node.resource_type && !(old.name === node.name && old.version && node.version);
}

function likeness(a: string, b: string): number {
  const [own, other] = [a, b].map((text) => new Set(text.toLowerCase().match(/\w+/g)));
  const shared = [...(own ?? [])].filter((word) => other?.has(word)).length;
  return shared / Math.max(1, (own?.size ?? 0) + (other?.size ?? 0) - shared);
}

/** Whether the project itself gives a setting another value. One that follows the target has the same text in both. */
export function isSetAnew({ before, after }: Sides<BuildNode>, key: string): boolean {
  const differs = (a: unknown, b: unknown): boolean => asText(a) !== asText(b);
  const isWritten = (before.unrendered[key] ?? after.unrendered[key]) !== undefined;
  return (
    differs(before.settings[key], after.settings[key]) &&
    (!isWritten || differs(before.unrendered[key], after.unrendered[key]))
  );
}

function isRewritten(macro: string, builds: Sides<Build>): boolean {
  const { before, after } = onBoth((side) =>
    Object.entries(builds[side].macros).flatMap(([id, { macro_sql }]) =>
      id === `macro.${builds[side].parsed.metadata.project_name}.${macro}` ? macro_sql.replace(/\s+/g, " ") : [],
    ),
  );
  return before.join() !== after.join();
}

/** Each build has a database and a schema of its own, which is no move. */
export function sameHome(nodes: Sides<BuildNode>, builds: Sides<Build>): boolean {
  const { before, after } = nodes;
  if (before.resource_type === "source" || after.resource_type === "source") {
    const own = onBoth((side) => nodes[side].schema.replace(builds[side].schema ?? "", ""));
    const isWrittenAlike =
      before.unrendered.schema !== undefined && before.unrendered.schema === after.unrendered.schema;
    return sameName(before.schema, after.schema) || own.before === own.after || isWrittenAlike;
  }
  if (["schema", "database", "target_schema", "target_database"].some((key) => isSetAnew(nodes, key))) return false;
  return !(
    builds.before.schema === builds.after.schema &&
    before.schema !== after.schema &&
    isRewritten("generate_schema_name", builds)
  );
}

/** A project may also put a build's own prefix before each alias. */
export function sameAlias(nodes: Sides<BuildNode>, builds: Sides<Build>): boolean {
  const { before, after } = nodes;
  if (sameName(aliasOf(before), aliasOf(after))) return true;
  const isAsked = before.id !== after.id || before.resource_type === "source" || isSetAnew(nodes, "alias");
  return !isAsked && !isRewritten("generate_alias_name", builds);
}
