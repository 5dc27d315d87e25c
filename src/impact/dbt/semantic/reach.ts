import { hasName } from "../../../claims/text.js";
import { unique } from "../../../core/collections.js";
import { sameName } from "../../../core/names.js";
import { type Cause, type Effect, type Hit, losesName } from "../cause.js";
import { type Definition, type Reference, referencesOf, referredTo } from "./definitions.js";
import type { Layer } from "./layer.js";

/** What a cause does to a definition, as the base build has that unless it is new. */
export interface DefinitionHit {
  readonly cause: Cause;
  readonly definition: Definition;
  readonly effect: Effect;
  /** The cause is in the definition itself. */
  readonly isOwn: boolean;
  /** It comes from all of a table's rows, and so holds for each part of the table's semantic model. */
  readonly isWhole?: boolean;
}

const OWN_EFFECTS: Partial<Record<Cause["kind"], Effect>> = {
  "drop-definition": "dropped",
  "rename-definition": "renamed",
  "change-definition": "changes",
};

/** Follows each cause from the columns to the definitions on them, and from those to the metrics made of them. */
export function reachDefinitions({ all, earlier, causes }: Layer, hits: readonly Hit[]): DefinitionHit[] {
  const own = [...causes].flatMap(([cause, definition]) => {
    const effect = OWN_EFFECTS[cause.kind];
    return effect ? { cause, definition, effect, isOwn: true } : [];
  });
  const known = new Map<Definition, DefinitionHit[]>();
  const reach = (now: Definition): DefinitionHit[] => {
    const seen = known.get(now);
    if (seen) return seen;
    known.set(now, []);
    const definition = earlier.get(now) ?? now;
    const led = [
      ...hits.flatMap((hit) => {
        const effect = onColumns(hit, now, definition);
        return effect ? { cause: hit.cause, effect, isWhole: hit.column === null } : [];
      }),
      ...(now.kind === "metric" ? referencesOf(now).flatMap((reference) => through(reference, now)) : []),
    ].map((hit) => ({ ...hit, definition, isOwn: false }));
    const found = [...own.filter((hit) => hit.definition === definition), ...led];
    const surest = found.toSorted((a, b) => Number(a.effect === "possible") - Number(b.effect === "possible"));
    known.set(
      now,
      unique(surest, ({ cause }) => cause),
    );
    return known.get(now) ?? [];
  };
  const through = (reference: Reference, now: Definition): Pick<DefinitionHit, "cause" | "effect">[] => {
    const meant = referredTo(reference, all.after, now);
    if (meant.length === 0) {
      const old = referredTo(reference, all.before, now);
      return own.flatMap((hit) => (losesName(hit) && old.includes(hit.definition) ? { ...hit, effect: "fails" } : []));
    }
    // Of the semantic models that have an entity, only those that the metric reads bear on it.
    const homes = reference.kind === "entity" ? homesOf(now, all.after) : undefined;
    return meant
      .filter(({ id }) => !homes || homes.includes(id))
      .flatMap(reach)
      .filter((hit) => !losesName(hit));
  };
  return unique([...own, ...all.after.flatMap(reach)]);
}

function onColumns({ pair, column, effect, cause }: Hit, now: Definition, old: Definition): Effect | undefined {
  if (column === null) return pair !== now.pair || cause.kind.endsWith("-table") ? undefined : effect;
  const reads = (one: Definition): boolean =>
    one.reads.some((read) => read.pair === pair && sameName(read.column, column));
  // Before dbt 1.6, a metric was on a model, and its settings named the columns.
  const isInSettings = now.kind === "metric" && !now.expr && now.settings.some(([, value]) => hasName(value, column));
  const isOwn = pair === now.pair;
  if (losesName({ effect }))
    return reads(now) || (isOwn && (isInSettings || now.lost.some((name) => sameName(name, column))))
      ? "fails"
      : undefined;
  const isNamed = isOwn && (isInSettings || hasName(`${old.expr} ${now.expr}`, column));
  return isNamed || reads(now) || reads(old) ? effect : undefined;
}

/** The definition, and those that it is made of but for entities. */
export function madeOf(definition: Definition, all: readonly Definition[]): Definition[] {
  const found = new Set([definition]);
  for (const one of found)
    for (const reference of one.kind === "metric" ? referencesOf(one) : [])
      for (const part of reference.kind === "entity" ? [] : referredTo(reference, all, one)) found.add(part);
  return [...found];
}

function homesOf(metric: Definition, all: readonly Definition[]): string[] {
  return madeOf(metric, all).map(({ id }) => id);
}
