import { unique } from "../../../core/collections.js";
import { oneLine } from "../../../core/prose.js";
import type { Cause } from "../cause.js";
import { onBoth, type Pair, type Sides } from "../compare/pairs.js";
import type { Tables } from "../compare/tables.js";
import { type Definition, definitionsOf, meaningOf, referredTo } from "./definitions.js";

/** The semantic layers of two builds, side by side. */
export class Layer {
  readonly all: Sides<readonly Definition[]>;
  /** The base build's definition for each of the other's that it has, under whichever name. */
  readonly earlier = new Map<Definition, Definition>();
  /** Each with the definition that it is in, as the base build has that unless it is new. */
  readonly causes = new Map<Cause, Definition>();

  constructor(tables: Tables) {
    this.all = onBoth((side) => definitionsOf(tables, side));
    const gone = new Set(this.all.before);
    const pair = (fits: (old: Definition, now: Definition) => boolean): boolean =>
      this.all.after
        .filter((now) => !this.earlier.has(now))
        .map((now) => {
          const old = [...gone].find((one) => one.kind === now.kind && fits(one, now));
          return old && gone.delete(old) && this.earlier.set(now, old);
        })
        .some(Boolean);
    const isAtHome = (old: Definition, now: Definition): boolean => old.home === now.home || old.pair === now.pair;
    pair((old, now) => old.name === now.name && isAtHome(old, now));
    // A metric is only seen to be renamed once those that it is made of are.
    while (pair((old, now) => isAtHome(old, now) && this.#isSame(old, now)));

    const note = (definition: Definition, cause: Cause): void => {
      const { kind: object, file, home, name } = definition;
      this.causes.set({ object, file, table: home ? `${home}.${name}` : name, ...cause }, definition);
    };
    for (const old of gone) note(old, { kind: "drop-definition" });
    for (const now of this.all.after) {
      const old = this.earlier.get(now);
      if (!old) note(now, { kind: "add-definition" });
      else if (old.name !== now.name) note(old, { kind: "rename-definition", to: now.name });
      else if (!this.#isSame(old, now))
        note(old, { kind: "change-definition", before: told(old, now), after: told(now, old) });
    }
  }

  /** The tables that have a semantic model. */
  get pairs(): Pair[] {
    return unique([...this.all.before, ...this.all.after].flatMap(({ pair }) => pair ?? []));
  }

  #isSame(old: Definition, now: Definition): boolean {
    const renamed = meaningOf(now, (reference) => {
      const [meant] = referredTo(reference, this.all.after, now);
      return (meant && this.earlier.get(meant)?.name) ?? reference.name;
    });
    return renamed === meaningOf(old, ({ name }) => name);
  }
}

/** What one has that the other lacks, much as its YAML does. */
function told(own: Definition, other: Definition): string {
  const lines = ({ expr, pair, settings }: Definition): string[] => [
    ...(pair ? [`model: ${pair.either.id.split(".").slice(2).join(".")}`] : []),
    ...(expr ? [`expr: ${oneLine(expr)}`] : []),
    ...settings.map(
      ([path, value]) => `${path.replace(/^type_params\.|\.where_filters.*|\.name$|\.\d+/g, "")}: ${oneLine(value)}`,
    ),
  ];
  const others = lines(other);
  return lines(own)
    .filter((line) => !others.includes(line))
    .join(", ");
}
