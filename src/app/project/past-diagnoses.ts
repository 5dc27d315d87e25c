import { isRecord } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { MASK } from "../../privacy/contents.js";
import type { NowPersonal } from "../review/since-drafted/now-personal.js";

/** A passage of the catalog at the sentence's end, a quoted value, or a number. */
const QUOTED =
  /(?<=: ").*(?="$)|(?<![\p{L}\p{N}])'(?:[^']|'')*'|(?<![\p{L}\p{N}_.])-?\d+(?:\.\d+)?(?![\p{L}\p{N}_])/gsu;

type Fields = Record<string, unknown>;

/** Changes the diagnosis's sentence in a diagnosis, a line of a run's list, a group of causes or a proof's result. */
function withSentence(record: Fields, change: (sentence: string) => string): Fields {
  const own = (key: string, of: Fields): Fields =>
    typeof of[key] === "string" ? { ...of, [key]: change(of[key]) } : of;
  if (!("fault" in record)) return own("diagnosis", record);
  const { examples } = record;
  if (Array.isArray(examples)) return { ...record, examples: examples.map((one) => own("reason", one)) };
  return own("diagnosis", own("reason", record));
}

/** Whether it has such a sentence, with anything in it that could be a value. */
export function quotesValue(record: Fields): boolean {
  let quotes = false;
  withSentence(record, (sentence) => {
    quotes ||= sentence.search(QUOTED) >= 0;
    return sentence;
  });
  return quotes;
}

/** A diagnosis is stored as a sentence. One that names a column which is personal now loses all that it quotes. */
export class PastDiagnoses {
  readonly #personal: NowPersonal;
  readonly #masked = new Map<string, string>();

  constructor(personal: NowPersonal) {
    this.#personal = personal;
  }

  hide<T extends object>(record: T): T {
    return isRecord(record) && quotesValue(record) ? (withSentence(record, (one) => this.#mask(one)) as T) : record;
  }

  #mask(sentence: string): string {
    const masked =
      this.#masked.get(sentence) ?? (this.#isPersonal(sentence) ? sentence.replace(QUOTED, MASK) : sentence);
    this.#masked.set(sentence, masked);
    return masked;
  }

  #isPersonal(sentence: string): boolean {
    const { catalog, hindsight } = this.#personal;
    if (!catalog) return true;
    const lower = sentence.toLowerCase();
    const names = (name: string): boolean =>
      lower
        .split(name.toLowerCase())
        .slice(1)
        .some((after) => !/^[\p{L}\p{N}_]/u.test(after));
    return catalog.tables.some(
      ({ name: table, columns }) =>
        names(table) &&
        columns.some(
          ({ name: column }) => names(targetName({ table, column })) && hindsight.isPersonal({ table, column }),
        ),
    );
  }
}
