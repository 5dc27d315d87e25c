import { createHash, randomBytes } from "node:crypto";
import { createWriteStream, mkdirSync, renameSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { dirname, join, parse } from "node:path";
import { pipeline } from "node:stream/promises";
import busboy from "busboy";
import { FieldError, InputError } from "../core/errors.js";
import type { Form } from "../server/connections/connections.js";
import { UPLOADS } from "../server/site.js";

const MAX_FILES = 200;
/** A suite is named after its file, and may have this many characters. */
const MAX_STEM = 100;
const MAX_STEM_BYTES = 200;

/** Files that came with a form, in a new folder inside the workspace's. The folder is removed unless `keep` is set. */
export class Upload {
  /** From the workspace's folder. */
  readonly path: string;
  folder: string;
  /** A hash of each file, by its name. */
  readonly digests = new Map<string, string>();
  /** The name that each was sent with, by its name here. */
  readonly #sent = new Map<string, string>();
  #problem: string | undefined;
  keep = false;

  constructor(home: string, under: string = UPLOADS) {
    this.path = `${under}/${Date.now()}-${randomBytes(4).toString("hex")}`;
    this.folder = join(home, this.path);
  }

  get hasFiles(): boolean {
    return this.#sent.size > 0;
  }

  /** The files' names. Throws, as an error of this field, if there are none or they are not whole. */
  names(field: string): [string, ...string[]] {
    const [first, ...rest] = this.#sent.keys();
    if (this.#problem || !first) throw new FieldError(field, this.#problem ?? "Choose a file.");
    return [first, ...rest];
  }

  sentAs(name: string): string {
    return this.#sent.get(name) ?? name;
  }

  /** Saves the files, and gives the other fields. */
  async receive(request: IncomingMessage, megabytes: number): Promise<Form> {
    const fields = new Map<string, string>();
    const writes: Promise<void>[] = [];
    let room = megabytes * 2 ** 20;
    try {
      mkdirSync(this.folder, { recursive: true });
      const parser = busboy({
        headers: request.headers,
        defParamCharset: "utf8",
        limits: { files: MAX_FILES, fields: 50 },
      });
      parser.on("field", (name, value) => fields.set(name, value));
      parser.on("filesLimit", () => this.#refuse(`Upload at most ${MAX_FILES} files at once.`));
      parser.on("file", (_, file, { filename }) => {
        if (!filename) return void file.resume();
        const name = this.#nameFor(filename);
        const withinLimit = async function* (this: Upload, chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
          const hash = createHash("sha256");
          for await (const chunk of chunks) {
            hash.update(chunk);
            room -= chunk.length;
            if (room < 0) this.#refuse(`That is more than ${megabytes} MB, which is this server's limit.`);
            else yield chunk;
          }
          this.digests.set(name, hash.digest("hex"));
        };
        const write = pipeline(file, withinLimit.bind(this), createWriteStream(join(this.folder, name)));
        writes.push(write.catch(() => this.#refuse(`${name} could not be saved.`)));
      });
      await pipeline(request, parser);
    } catch {
      throw new InputError("bad_upload", "The upload did not arrive whole. Try again.");
    } finally {
      await Promise.all(writes);
    }
    return Object.fromEntries(fields);
  }

  /** Which workspace a form is for is known only once it has arrived. */
  moveTo(home: string): void {
    const folder = join(home, this.path);
    mkdirSync(dirname(folder), { recursive: true });
    renameSync(this.folder, folder);
    this.folder = folder;
  }

  #nameFor(sent: string): string {
    if ([...this.#sent.values()].includes(sent)) this.#refuse(`Two of the files are called ${safeName(sent)}.`);
    // Two names may differ only in what was cut, or in their case, which some disks do not mind.
    const taken = [...this.#sent.keys()].map((name) => name.toLowerCase());
    const { name: stem, ext } = parse(safeName(sent));
    let name = stem + ext;
    for (let number = 2; taken.includes(name.toLowerCase()); number++) name = `${stem}_${number}${ext}`;
    this.#sent.set(name, sent);
    return name;
  }

  #refuse(problem: string): void {
    this.#problem ??= problem;
  }
}

/** As it was sent, as far as any disk can hold that. A long one keeps its start and its ending. */
export function safeName(given: string): string {
  const clean = given
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N} ._()+,&-]/gu, "_")
    .replace(/^[. ]+|[. ]+$/g, "");
  const [ending = ""] = /\.\w{1,10}$/.exec(clean) ?? [];
  const stem = [...clean.slice(0, clean.length - ending.length)].slice(0, MAX_STEM);
  while (Buffer.byteLength(stem.join("")) > MAX_STEM_BYTES) stem.pop();
  return (stem.join("").trim() || "file") + ending;
}
