import { listedValues } from "../../claims/listed-values.js";
import { hasName, literally } from "../../claims/text.js";
import { isRecord } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { MASK } from "../../privacy/contents.js";
import type { NowPersonal } from "../review/since-drafted/now-personal.js";

/** A passage of the catalog at the sentence's end, a quoted value, or a number. */
const QUOTED =
  /(?<=: ").*(?="$)|(?<![\p{L}\p{N}])'(?:[^']|'')*'|(?<![\p{L}\p{N}_.])-?\d+(?:\.\d+)?(?![\p{L}\p{N}_])/gsu;

const PASSAGE = /(?<=: ").*(?="$)/s;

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

/** A diagnosis is stored as a sentence. One that may quote a column which is personal now loses all that it quotes. */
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
    // The catalog's passage about one column may give the values of another.
    const [passage = ""] = PASSAGE.exec(sentence) ?? [];
    const quotes = passage.search(QUOTED) >= 0;
    return catalog.tables.some(({ name: table, columns }) => {
      const isNamed = hasName(sentence, table);
      const isMeant = (column: string, description: string): boolean =>
        (isNamed && hasName(sentence, targetName({ table, column }))) ||
        (quotes && hasName(passage, column) && (isNamed || isCompared(passage, column))) ||
        (quotes && listedValues(description).some(({ value }) => passage.includes(`'${value}'`)));
      return columns.some(
        ({ name: column, description }) => isMeant(column, description) && hindsight.isPersonal({ table, column }),
      );
    });
  }
}

function isCompared(text: string, column: string): boolean {
  return new RegExp(`${literally(column)}["\`)]*\\s*(?:[=<>!]|(?:not )?(?:in ?\\(|like |between )|is ')`, "i").test(
    text,
  );
}
