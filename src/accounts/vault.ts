import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { codeOf, InputError } from "../core/errors.js";
import { unreadable } from "../io/files/file-error.js";
import { newToken } from "./random-token.js";

const MIN_KEY_LENGTH = 32;
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts and signs with a key that is kept outside the database. */
export class Vault {
  readonly #sealing: Buffer;
  readonly #signing: Buffer;

  constructor(key: string) {
    if (key.length < MIN_KEY_LENGTH)
      throw new InputError("weak_key", `METAMEND_SECRET_KEY needs at least ${MIN_KEY_LENGTH} random characters.`);
    const derive = (purpose: string): Buffer => Buffer.from(hkdfSync("sha256", key, "", purpose, 32));
    [this.#sealing, this.#signing] = [derive("seal"), derive("sign")];
  }

  /** With the key in a file that only its owner can read. The file is made if it is missing. */
  static at(path: string): Vault {
    try {
      writeFileSync(path, `${newToken()}\n`, { mode: 0o600, flag: "wx" });
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw unreadable(path, error);
    }
    return new Vault(readFileSync(path, "utf8").trim());
  }

  /** It opens only for the same `owner`, so a sealed value is of no use in another row. */
  seal(text: string, owner: string): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#sealing, iv).setAAD(Buffer.from(owner));
    return `v1.${Buffer.concat([iv, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]).toString("base64url")}`;
  }

  open(sealed: string, owner: string): string {
    const bytes = Buffer.from(sealed.slice("v1.".length), "base64url");
    try {
      const decipher = createDecipheriv("aes-256-gcm", this.#sealing, bytes.subarray(0, IV_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAAD(Buffer.from(owner)).setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString("utf8");
    } catch {
      throw new InputError(
        "wrong_key",
        "This workspace's settings were saved under another key. The operator must put back secret.key or METAMEND_SECRET_KEY.",
      );
    }
  }

  sign(text: string): string {
    return createHmac("sha256", this.#signing).update(text).digest("base64url");
  }
}
