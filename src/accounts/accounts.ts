import { setTimeout as sleep } from "node:timers/promises";
import type { Kysely } from "kysely";
import { z } from "zod";
import { FieldError, InputError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import type { Tables } from "../store/tables.js";
import { checkPassword, Passwords } from "./passwords.js";
import { newToken } from "./random-token.js";

/** Whoever started the server. The account has no password, and signs in by a one-time link. */
export const OPERATOR = "operator";
const FREE_FAILURES = 3;
const MAX_DELAY_SECONDS = 8;
const MAX_REMEMBERED = 10_000;

export interface Account {
  readonly id: string;
  readonly email: string;
}

function plain(email: string): string {
  return email.trim().toLowerCase();
}

export class Accounts {
  readonly #db: Kysely<Tables>;
  readonly #passwords = new Passwords();
  /** Failed sign-ins in a row by email, whether or not it has an account. */
  readonly #failures = new Map<string, number>();

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** Checks and hashes, which is too slow to do inside the transaction that saves it. */
  async prepare(email: string, password: string): Promise<Account & { password: string; created_at: string }> {
    if (!z.email().max(254).safeParse(plain(email)).success)
      throw new FieldError("email", "That is not an email address.");
    checkPassword(password);
    const hash = await this.#passwords.hash(password);
    return { id: newId("a"), email: plain(email), password: hash, created_at: new Date().toISOString() };
  }

  /** Failures make each further try slower, and never refuse the right password. */
  async verify(given: string, password: string): Promise<Account | undefined> {
    const email = plain(given).slice(0, 254);
    const failures = this.#failures.get(email) ?? 0;
    // Counted first, so that tries made at once are slowed too. The oldest are forgotten first.
    this.#failures.delete(email);
    this.#failures.set(email, failures + 1);
    if (this.#failures.size > MAX_REMEMBERED) this.#failures.delete(this.#failures.keys().next().value ?? "");
    await sleep(delaySeconds(failures) * 1000);
    const row = await this.#find(email);
    if (!(await this.#passwords.matches(password, row?.password)) || !row) return undefined;
    this.#failures.delete(email);
    return { id: row.id, email };
  }

  /** Ends all of the account's sessions. */
  async setPassword({ id }: Account, password: string): Promise<void> {
    checkPassword(password);
    const hash = await this.#passwords.hash(password);
    await this.#db.transaction().execute(async (db) => {
      await db.updateTable("accounts").set({ password: hash }).where("id", "=", id).execute();
      await db.deleteFrom("sessions").where("account_id", "=", id).execute();
    });
  }

  /** Gives the account a random password, and returns it. */
  async resetPassword(email: string): Promise<string> {
    const account = await this.#find(email);
    if (!account || account.id === OPERATOR)
      throw new InputError("account_not_found", `There is no account with the email ${email}.`);
    const password = newToken().slice(0, 24);
    await this.setPassword(account, password);
    return password;
  }

  #find(email: string) {
    return this.#db.selectFrom("accounts").selectAll().where("email", "=", plain(email)).executeTakeFirst();
  }
}

export function delaySeconds(failures: number): number {
  return failures < FREE_FAILURES ? 0 : Math.min(2 ** (failures - FREE_FAILURES) / 2, MAX_DELAY_SECONDS);
}
