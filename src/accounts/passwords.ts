import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import pLimit from "p-limit";
import { FieldError } from "../core/errors.js";

export const MIN_PASSWORD = 15;
const MAX_PASSWORD = 1024;
const LOG_N = 17;
/** Each hash takes 128 MB, and one of the four threads that Node also reads files with. */
const HASHES_AT_ONCE = 2;

export function checkPassword(password: string): void {
  const { length } = [...password];
  if (length < MIN_PASSWORD)
    throw new FieldError(
      "password",
      `Use at least ${MIN_PASSWORD} characters. A few words in a row are easy to remember.`,
    );
  if (length > MAX_PASSWORD) throw new FieldError("password", `Use at most ${MAX_PASSWORD} characters.`);
}

/** Hashes with scrypt. A stored hash names its own cost, so that the cost can be raised later. */
export class Passwords {
  readonly #turn = pLimit(HASHES_AT_ONCE);

  async hash(password: string): Promise<string> {
    const salt = randomBytes(16).toString("base64url");
    return ["scrypt", LOG_N, salt, (await this.#derive(password, salt, LOG_N)).toString("base64url")].join("$");
  }

  /** With nothing stored it does the same work, so that its time does not tell whether an account exists. */
  async matches(password: string, stored: string | null | undefined): Promise<boolean> {
    const [, cost = LOG_N, salt = "", hash] = stored?.split("$") ?? [];
    const derived = await this.#derive(password, salt, Number(cost));
    return hash !== undefined && timingSafeEqual(derived, Buffer.from(hash, "base64url"));
  }

  #derive(password: string, salt: string, logN: number): Promise<Buffer> {
    const options = { N: 2 ** logN, r: 8, p: 1, maxmem: 2 ** (logN + 11) };
    return this.#turn(
      () =>
        new Promise<Buffer>((resolve, reject) =>
          scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) => (error ? reject(error) : resolve(key))),
        ),
    );
  }
}
