import { hasName } from "../../claims/text.js";
import { isRecord, unique } from "../../core/collections.js";
import { gapName } from "../../core/subject.js";
import { Memory } from "../../proposals/memory.js";
import type { Proposal } from "../../proposals/proposal.js";
import { type Mask, maskOf, mayHoldValues, type NowPersonal } from "../review/since-drafted/now-personal.js";
import { quotesValue } from "./past-diagnoses.js";
import type { Workspace } from "./workspace.js";

const RECORD_ID = /^[pm]-[0-9a-f]{10}$/;
/** The fields that hold prose. No other is touched, since a value may well be "pending", or a column's name. */
const PROSE: ReadonlySet<string> = new Set(
  `text before after current why reason reasoning evidence wording question confirms label meaning sql diagnosis detail
  inPlaceOf problem leftovers notes proofNote trialNote turnedDown`.split(/\s+/),
);

/**
 * The values that proposals hold of columns which are personal now. Each is masked only in the records about the same
 * target, so that another column's text, which a reviewer may have to approve, is shown whole.
 */
export class PastValues {
  readonly #personal: NowPersonal;
  /** By its own id, and by that of each entry of the memory about it. */
  readonly #proposals: ReadonlyMap<string, Proposal | undefined>;

  private constructor(personal: NowPersonal, proposals: ReadonlyMap<string, Proposal | undefined>) {
    this.#personal = personal;
    this.#proposals = proposals;
  }

  static async of({ store }: Workspace, personal: NowPersonal): Promise<PastValues> {
    const byId = new Map<string, Proposal | undefined>(personal.proposals.map((one) => [one.id, one]));
    for (const { id, proposal } of await new Memory(store).list()) byId.set(id, byId.get(proposal));
    return new PastValues(personal, byId);
  }

  /** Only the targets that are shown are looked into. */
  #maskFor(proposal: Proposal | undefined): Mask | undefined {
    const values = proposal ? this.#personal.valuesAbout(proposal) : [];
    return values.length > 0 ? maskOf(values.map(({ value }) => value)) : undefined;
  }

  /** Masks them wherever `shown` has such a record. Each object in it first goes through `first`. */
  hide<T>(shown: T, first = (record: object) => record): T {
    const walk = (part: unknown, mask: Mask | undefined, isProse: boolean): unknown => {
      if (typeof part === "string") return mask && isProse ? mask(part) : part;
      if (Array.isArray(part))
        return keep(
          part,
          part.map((item) => walk(item, mask, isProse)),
        );
      if (!isPlain(part)) return part;
      const ids = recordsOf(part);
      const about = [...(isProposal(part) ? [part] : []), ...ids.map((id) => this.#proposals.get(id))];
      const own = ids.length > 0 ? this.#maskFor(about.find(Boolean)) : mask;
      const fields = Object.entries(first(part));
      return keep(part, Object.fromEntries(fields.map(([key, item]) => [key, walk(item, own, PROSE.has(key))])));
    };
    return walk(shown, undefined, false) as T;
  }

  /** A context has one line for each column, term and document. */
  inContext(text: string): string {
    const targets = unique(this.#personal.proposals.filter(mayHoldValues), ({ gap }) => gapName(gap)).flatMap(
      (proposal) => {
        const mask = this.#maskFor(proposal);
        const columns = this.#personal.valuesAbout(proposal).map(({ column }) => column);
        return mask ? { names: unique([proposal.gap.term ?? [], columns].flat()), mask } : [];
      },
    );
    const hide = (line: string): string =>
      targets.reduce((safe, { names, mask }) => (names.some((name) => hasName(line, name)) ? mask(safe) : safe), line);
    return text.split("\n").map(hide).join("\n");
  }
}

/** Whether there is a proposal in it, an entry of the memory, something about either, or a diagnosis that may quote a value. */
export function holdsRecords(shown: unknown): boolean {
  if (Array.isArray(shown)) return shown.some(holdsRecords);
  return (
    isPlain(shown) && (recordsOf(shown).length > 0 || quotesValue(shown) || Object.values(shown).some(holdsRecords))
  );
}

/** The records that it is, or is about: an audit entry has a `subject`, the catalog's history a `reference`, and a page or a task has a `proposal`. */
function recordsOf({ id, subject, follows, reference, proposal }: Record<string, unknown>): string[] {
  return [id, subject, follows, reference, isRecord(proposal) ? proposal.id : proposal].filter(
    (own): own is string => typeof own === "string" && RECORD_ID.test(own),
  );
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}

export function isProposal(value: object): value is Proposal {
  return "digest" in value && "gap" in value && "claims" in value;
}

/** Templates compare objects by identity, so one that has not changed is not copied. */
function keep(old: object, fresh: object): object {
  return Object.entries(fresh).every(([key, item]) => item === Reflect.get(old, key)) ? old : fresh;
}
