import { posix } from "node:path";
import { Parser } from "saxen";
import yauzl, { type Entry, type ZipFile } from "yauzl";

/** Names have no namespace prefix, since each program picks its own. */
export interface XmlListener {
  open?(name: string, attribute: (name: string) => string | undefined): void;
  text?(text: string): void;
  close?(name: string): void;
}

interface Link {
  readonly id: string;
  /** The last word of its type, such as `worksheet`. */
  readonly kind: string;
  readonly part: string;
}

const local = (name: string): string => name.slice(name.indexOf(":") + 1);

/** The parser cuts a character that is given by its number to 16 bits, which no emoji fits in. */
function widen(text: string): string {
  return text.replace(/&#(\d{5,7}|x[\da-f]{5,6});/gi, (whole, digits) => {
    const code = Number(`0${digits}`);
    return code > 0xffff ? String.fromCodePoint(code) : whole;
  });
}

/** A zip file of XML parts that link to one another, as Office files are. No part is ever held whole. */
export class XmlPackage {
  readonly #zip: ZipFile;
  readonly #entries = new Map<string, Entry>();

  private constructor(zip: ZipFile) {
    this.#zip = zip;
  }

  static async open(bytes: Buffer): Promise<XmlPackage> {
    const opened = new XmlPackage(await yauzl.fromBufferPromise(bytes));
    for await (const entry of opened.#zip.eachEntry()) opened.#entries.set(entry.fileName.toLowerCase(), entry);
    return opened;
  }

  /** Unpacked, in bytes. A part that proves larger than it says fails to be read. */
  size(part: string): number {
    return this.#entries.get(part.toLowerCase())?.uncompressedSize ?? 0;
  }

  /** The part that lists another's links. "" is the package itself. */
  static linksOf(part: string): string {
    return posix.join(posix.dirname(part), "_rels", `${posix.basename(part)}.rels`);
  }

  async links(from: string): Promise<Link[]> {
    const links: Link[] = [];
    await this.read(XmlPackage.linksOf(from), {
      open(name, attribute) {
        if (name !== "Relationship") return;
        const part = posix.resolve("/", posix.dirname(from), attribute("Target") ?? "").slice(1);
        links.push({ id: attribute("Id") ?? "", kind: posix.basename(attribute("Type") ?? ""), part });
      },
    });
    return links;
  }

  async read(part: string, listener: XmlListener): Promise<void> {
    for await (const _ of this.steps(part, listener));
  }

  /** Pauses after each piece of the part. */
  async *steps(part: string, listener: XmlListener): AsyncGenerator<void, void> {
    const entry = this.#entries.get(part.toLowerCase());
    if (!entry) throw new Error(`It has no ${part}`);
    const parser = new Parser()
      .on("openTag", (name, attributes, decode) =>
        listener.open?.(local(name), (wanted) => {
          const all = attributes();
          const value = all[wanted] ?? all[Object.keys(all).find((key) => local(key) === wanted) ?? ""];
          return value && decode(widen(value));
        }),
      )
      .on("closeTag", (name) => listener.close?.(local(name)))
      .on("text", (text, decode) => listener.text?.(decode(widen(text))))
      .on("cdata", (text) => listener.text?.(text));
    const decoder = new TextDecoder();
    let waiting = "";
    for await (const bytes of await this.#zip.openReadStreamPromise(entry)) {
      const piece = decoder.decode(bytes, { stream: true });
      waiting += piece;
      // The parser searches what is unfinished again with each piece, which for one long text would take minutes.
      if (!piece.includes("<")) continue;
      parser.write(waiting);
      waiting = "";
      yield;
    }
    parser.write(waiting).end();
    yield;
  }
}
