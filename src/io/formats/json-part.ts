import { printParseErrorCode, visit } from "jsonc-parser";
import { words } from "../../core/words.js";
import { fileError } from "../files/file-error.js";
import { lineFinder } from "../files/text-file.js";
import { type ItemLimit, MAX_DEPTH, tooDeep, tooManyItems, tooManyValues } from "./bounds.js";

const MAX_VALUES = 5_000_000;

interface Source {
  readonly path: string;
  readonly text: string;
  readonly lineOf: (offset: number) => number;
}

/** Is told of each value in the order of the text. `key` is undefined in a list, and the outermost value has depth 0. */
interface Listener {
  begin(value: unknown, key: string | undefined, depth: number, offset: number): void;
  end?(depth: number, offset: number): void;
}

/**
 * One value of a JSON text, in which comments and trailing commas are allowed. Nothing is built until it is asked for,
 * so a list can be counted, or read an item at a time. A syntax tree would take twenty times the text's size.
 */
export class JsonPart {
  readonly #source: Source;
  readonly #start: number;
  #end: number;
  #parts: Map<string | number, JsonPart> | undefined;

  private constructor(source: Source, start: number, end: number) {
    this.#source = source;
    this.#start = start;
    this.#end = end;
  }

  static of(path: string, text: string, firstLine = 1): JsonPart {
    const start = Math.max(text.search(/\S/), 0);
    return new JsonPart({ path, text, lineOf: lineFinder(text, firstLine) }, start, text.length);
  }

  get text(): string {
    return this.#source.text.slice(this.#start, this.#end);
  }

  get line(): number {
    return this.#source.lineOf(this.#start);
  }

  /** A list's items by their places, or an object's values by their keys. */
  parts(limit?: ItemLimit): ReadonlyMap<string | number, JsonPart> {
    if (this.#parts) return this.#parts;
    const parts = new Map<string | number, JsonPart>();
    let last: JsonPart | undefined;
    this.#walk({
      begin: (_, key, depth, offset) => {
        if (depth !== 1) return;
        if (limit && parts.size >= limit.count && key === undefined) throw tooManyItems(this.#source.path, limit);
        if (parts.size >= MAX_VALUES) throw this.#tooMany();
        if (key !== undefined && parts.has(key)) throw this.#twice(key, offset);
        last = new JsonPart(this.#source, offset, offset);
        parts.set(key ?? parts.size, last);
      },
      end(depth, offset) {
        if (last && depth === 1) last.#end = offset;
      },
    });
    this.#parts = parts;
    return parts;
  }

  /** Integers are `bigint`, so none is rounded. */
  value(): unknown {
    const open: unknown[] = [];
    let values = 0;
    this.#walk({
      begin: (value, key = "", depth, offset) => {
        if (++values > MAX_VALUES) throw this.#tooMany();
        const parent = open[depth - 1];
        open[depth] = value;
        if (Array.isArray(parent)) parent.push(value);
        else if (parent && Object.hasOwn(parent, key)) throw this.#twice(key, offset);
        // Assigning to "__proto__" would set the prototype.
        else if (parent)
          Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
      },
    });
    return open[0];
  }

  #walk(listener: Listener): void {
    const { path, lineOf } = this.#source;
    const [text, base] = [this.text, this.#start];
    let depth = 0;
    let key: string | undefined;
    const begin = (value: unknown, offset: number): void => {
      listener.begin(value, key, depth, base + offset);
      key = undefined;
    };
    const open = (value: object, offset: number): void => {
      begin(value, offset);
      if (++depth > MAX_DEPTH) throw tooDeep(path, lineOf(base + offset));
    };
    const close = (offset: number): void => {
      depth--;
      listener.end?.(depth, base + offset + 1);
    };
    visit(
      text,
      {
        onObjectBegin: (offset) => open({}, offset),
        onArrayBegin: (offset) => open([], offset),
        onObjectEnd: close,
        onArrayEnd: close,
        onObjectProperty(name) {
          key = name;
        },
        onLiteralValue(value, offset, length) {
          const digits = typeof value === "number" ? text.slice(offset, offset + length) : "";
          begin(/^-?\d{1,400}$/.test(digits) ? BigInt(digits) : value, offset);
          listener.end?.(depth, base + offset + length);
        },
        onError(code, offset) {
          const problem = words(printParseErrorCode(code)).join(" ");
          throw fileError(path, lineOf(base + offset), `not valid JSON: ${problem}.`);
        },
      },
      { allowTrailingComma: true },
    );
  }

  #twice(key: string, offset: number): Error {
    return fileError(this.#source.path, this.#source.lineOf(offset), `"${key}" is given twice.`);
  }

  #tooMany(): Error {
    return tooManyValues(this.#source.path, this.line, MAX_VALUES, "Split it.");
  }
}
