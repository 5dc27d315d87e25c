import type { Catalog } from "../../../catalog/catalog.js";
import { loadViews } from "../../../catalog/embedded/node-rows.js";
import { additionOf, factReader } from "../../../catalog/facts.js";
import { targetOf } from "../../../claims/claim.js";
import { listedValues } from "../../../claims/listed-values.js";
import { has, hasValue, literally } from "../../../claims/text.js";
import { groupBy, isRecord, unique } from "../../../core/collections.js";
import { MetamendError } from "../../../core/errors.js";
import { type Target, targetName } from "../../../core/names.js";
import { list } from "../../../core/prose.js";
import type { Dialect } from "../../../core/schema.js";
import { gapName } from "../../../core/subject.js";
import { takeApart } from "../../../healing/guards/text.js";
import { claimedValues, type Said } from "../../../healing/guards/values.js";
import { textKey } from "../../../healing/patcher/changes.js";
import type { Worded } from "../../../healing/try-patch.js";
import { MASK } from "../../../privacy/contents.js";
import { type Hindsight, Privacy } from "../../../privacy/privacy.js";
import type { Proposal } from "../../../proposals/proposal.js";
import type { Literal } from "../../../sql/quoting.js";
import type { Workspace } from "../../project/workspace.js";

/** A proposal, or a draft that may become one. */
type Written = Worded & Partial<Pick<Proposal, "id" | "kind">>;

export type Mask = (text: string) => string;

/** With no catalog, nothing tells what has become personal. */
const BLIND: Hindsight = {
  isPersonal: () => true,
  personalIn: (_, columns) => columns.map(() => true),
  steps: (steps) =>
    steps.map((step) => {
      const { sql, input, output, error } = step;
      return { ...step, sql: sql && MASK, input: input && MASK, output: output && MASK, error: error && MASK };
    }),
};
const NO_CATALOG: Catalog = { tables: [], terms: [], documents: [] };

/** It needs no warehouse. A server passes its own `read`, which keeps a far catalog for a while. */
export async function nowPersonal(workspace: Workspace, read = () => workspace.catalog.read()): Promise<NowPersonal> {
  const { settings, dialect, store } = workspace;
  const proposals = await workspace.proposals.list();
  try {
    const catalog = await read();
    const hindsight = new Privacy(catalog, settings.privacy, dialect).hindsight(await loadViews(store));
    return new NowPersonal(catalog, hindsight, dialect, proposals);
  } catch (error) {
    if (!(error instanceof MetamendError)) throw error;
    return new NowPersonal(undefined, BLIND, dialect, proposals);
  }
}

/** Finds in a proposal the values of columns that have become personal since it was drafted. */
export class NowPersonal {
  readonly #byTarget: ReadonlyMap<string, readonly Proposal[]>;
  readonly #values = new Map<string, Said[]>();

  constructor(
    /** Undefined where it could not be read. Every column then counts as personal. */
    readonly catalog: Catalog | undefined,
    readonly hindsight: Hindsight,
    readonly dialect: Dialect,
    readonly proposals: readonly Proposal[],
  ) {
    this.#byTarget = groupBy(proposals, (one) => placeOf(one));
  }

  /** Those that any proposal about its target holds. One text may give in plain words what another has in quotes. */
  valuesAbout(proposal: Written): Said[] {
    // A repair's files are approved as they are shown, and its reviewer needs all of them.
    if (proposal.kind === "incident") return [];
    const place = placeOf(proposal);
    const same = this.#byTarget.get(place) ?? [];
    const values = this.#values.get(place) ?? same.flatMap((one) => this.#valuesIn(one));
    this.#values.set(place, values);
    return same.some(({ id }) => id === proposal.id) ? values : [...values, ...this.#valuesIn(proposal)];
  }

  /** Those that its claims record, and those that its words give, as the guards read them. */
  #valuesIn(proposal: Written): Said[] {
    const { gap, claims, changes } = proposal;
    if (!mayHoldValues(proposal)) return [];
    const target = claims[0] ? targetOf(claims[0]) : gap;
    const earlier = listedValues(changes[0]?.before ?? "");
    const said = claimedValues(takeApart(wordsOf(proposal), this.dialect), this.catalog ?? NO_CATALOG, target).filter(
      // The guards let these pass for a personal column too.
      ({ value, ifCoded }) => !has(earlier, value) && !(ifCoded && value.value.length === 1),
    );
    return [...claims.flatMap((claim) => recorded(claim, claim)), ...said].filter(
      (one) => one.value.value.trim() !== "" && this.hindsight.isPersonal(one),
    );
  }

  /** Writing it would put the values into a description, and so into every prompt. Nobody approves words that they see masked. */
  whyNotWrite(proposal: Written): string | undefined {
    const listed = this.#listedBy(proposal);
    if (listed.length === 0) return undefined;
    return this.catalog
      ? `${arePersonal(listed)} now, and this text lists its values.`
      : "The values in this text are withheld until the catalog can be read again.";
  }

  /** Says so where it has been written, and the catalog still has such values from it. */
  whyRevert(proposal: Proposal): string | undefined {
    const { catalog } = this;
    const listed = proposal.status === "applied" ? this.#listedBy(proposal) : [];
    if (!catalog || listed.length === 0) return undefined;
    const texts = [...proposal.changes, textKey(proposal.gap, catalog)].map(factReader(catalog)).join("\n");
    const left = listed.filter(({ value }) => hasValue(wordsOf(proposal), value) && hasValue(texts, value));
    return left.length > 0
      ? `${arePersonal(left)} now, and ${proposal.id} wrote its values into the catalog, where agents and models still read them.`
      : undefined;
  }

  /** Whether it took out of the catalog words that may give the values of a personal column. */
  tookOutValues({ changes }: Proposal): boolean {
    return changes.some(
      ({ table, column, before, after }) =>
        before && !after?.includes(before) && table !== null && this.hindsight.isPersonal({ table, column }),
    );
  }

  #listedBy(proposal: Written): Said[] {
    if (!mayHoldValues(proposal)) return [];
    const text = wordsOf(proposal);
    return this.valuesAbout(proposal).filter(({ value }) => hasValue(text, value) || maskOf([value])(text) !== text);
  }
}

function placeOf({ gap }: Written): string {
  return gapName(gap).toLowerCase();
}

/** Whatever its kind: one with neither claims nor words of its own only moves or removes what the catalog has. */
export function mayHoldValues({ claims, wording }: Written): boolean {
  return claims.length > 0 || wording !== null;
}

function arePersonal(values: readonly Said[]): string {
  const columns = unique(values.map(targetName));
  return columns.length > 1 ? `Each of ${list(columns)} is personal` : `${columns[0]} is personal`;
}

/** A correction has no wording, and stands for the whole text. */
function wordsOf({ wording, changes }: Written): string {
  return wording?.text ?? changes.map((change) => additionOf(change) ?? change.after).join("\n");
}

/** A claim keeps what it read of a column as lists of literals. A condition's constants came from a query, and are in its words. */
function recorded(part: unknown, { table, column }: Target): Said[] {
  if (Array.isArray(part))
    return part.flatMap((item) => {
      if (!isLiteral(item)) return recorded(item, { table, column });
      return column === null ? [] : { table, column, value: item };
    });
  if (!isRecord(part) || "key" in part) return [];
  const own = { table, column: typeof part.column === "string" ? part.column : column };
  return Object.values(part).flatMap((inner) => recorded(inner, own));
}

function isLiteral(item: unknown): item is Literal {
  return isRecord(item) && "type" in item && typeof item.value === "string";
}

/** In any case, and only as words of their own. A code such as 'A' is an ordinary word too, so it needs its quotes. */
export function maskOf(values: readonly Literal[]): Mask {
  const forms = values
    .toSorted((a, b) => b.value.length - a.value.length)
    .flatMap(({ type, value }) =>
      [value.replaceAll("'", "''"), value].map((form) =>
        type === "text" && value.length < 3 ? `(?<=['"‘“])${literally(form)}(?=['"’”])` : literally(form),
      ),
    );
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}_])(?:${unique(forms).join("|")})(?![\p{L}\p{N}_])`, "giu");
  return (text) => text.replace(pattern, MASK);
}
