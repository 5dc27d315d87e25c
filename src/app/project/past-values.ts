import { hasName, literally } from "../../claims/text.js";
import { groupBy, isRecord, unique } from "../../core/collections.js";
import { gapName } from "../../core/subject.js";
import { MASK } from "../../privacy/contents.js";
import { Memory } from "../../proposals/memory.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Literal } from "../../sql/quoting.js";
import type { NowPersonal } from "../review/since-drafted/now-personal.js";
import type { Workspace } from "./workspace.js";

type Mask = (text: string) => string;

const RECORD_ID = /^[pm]-[0-9a-f]{10}$/;
/** The fields that hold prose. No other is touched, since a value may well be "pending", or a column's name. */
const PROSE: ReadonlySet<string> = new Set(
  `text before after current why reason reasoning evidence wording question confirms label meaning sql diagnosis detail
  problem leftovers notes proofNote trialNote turnedDown`.split(/\s+/),
);

/**
 * The values that proposals hold of columns which are personal now. Each is masked only in the records about the same
 * target, so that another column's text, which a reviewer may have to approve, is shown whole.
 */
export class PastValues {
  /** By the id of a proposal or of an entry of the memory. */
  readonly #masks = new Map<string, Mask>();
  readonly #targets: { readonly names: readonly string[]; readonly mask: Mask }[] = [];

  static async of({ proposals, store }: Workspace, personal: NowPersonal): Promise<PastValues> {
    const past = new PastValues();
    // A repair's files are approved as they are shown, and its reviewer needs all of them.
    const all = (await proposals.list()).filter(({ kind }) => kind !== "incident");
    for (const same of groupBy(all, ({ gap }) => gapName(gap).toLowerCase()).values()) {
      const values = same.flatMap((proposal) => personal.valuesIn(proposal));
      if (values.length === 0) continue;
      const [mask, { gap }] = [maskOf(values.map(({ value }) => value)), same[0]];
      for (const { id } of same) past.#masks.set(id, mask);
      past.#targets.push({ names: unique([gap.term ?? [], values.map(({ column }) => column)].flat()), mask });
    }
    for (const { id, proposal } of past.#masks.size > 0 ? await new Memory(store).list() : []) {
      const mask = past.#masks.get(proposal);
      if (mask) past.#masks.set(id, mask);
    }
    return past;
  }

  /** Masks them wherever `shown` has such a record. Each proposal in it first goes through `first`. */
  hide<T>(shown: T, first = (proposal: Proposal) => proposal): T {
    const walk = (part: unknown, mask: Mask | undefined, isProse: boolean): unknown => {
      if (typeof part === "string") return mask && isProse ? mask(part) : part;
      if (Array.isArray(part))
        return keep(
          part,
          part.map((item) => walk(item, mask, isProse)),
        );
      if (!isPlain(part)) return part;
      const ids = recordsOf(part);
      const own = ids.length > 0 ? ids.map((id) => this.#masks.get(id)).find(Boolean) : mask;
      const fields = Object.entries(isProposal(part) ? first(part) : part);
      return keep(part, Object.fromEntries(fields.map(([key, item]) => [key, walk(item, own, PROSE.has(key))])));
    };
    return walk(shown, undefined, false) as T;
  }

  /** A context has one line for each column, term and document. */
  inContext(text: string): string {
    const hide = (line: string): string =>
      this.#targets.reduce(
        (safe, { names, mask }) => (names.some((name) => hasName(line, name)) ? mask(safe) : safe),
        line,
      );
    return text.split("\n").map(hide).join("\n");
  }
}

/** Whether there is a proposal in it, an entry of the memory, or something about either. */
export function holdsRecords(shown: unknown): boolean {
  if (Array.isArray(shown)) return shown.some(holdsRecords);
  return isPlain(shown) && (recordsOf(shown).length > 0 || Object.values(shown).some(holdsRecords));
}

/** The records that it is, or is about: an audit entry has a `subject`, and a page or a task has a `proposal`. */
function recordsOf({ id, subject, follows, proposal }: Record<string, unknown>): string[] {
  return [id, subject, follows, isRecord(proposal) ? proposal.id : proposal].filter(
    (own): own is string => typeof own === "string" && RECORD_ID.test(own),
  );
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}

function isProposal(value: object): value is Proposal {
  return "digest" in value && "gap" in value && "claims" in value;
}

/** Templates compare objects by identity, so one that has not changed is not copied. */
function keep(old: object, fresh: object): object {
  return Object.entries(fresh).every(([key, item]) => item === Reflect.get(old, key)) ? old : fresh;
}

/** In any case, and only as words of their own. A code such as 'A' is an ordinary word too, so it needs its quotes. */
function maskOf(values: readonly Literal[]): Mask {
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
