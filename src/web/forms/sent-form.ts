import { hashToken, hoursFromNow } from "../../accounts/random-token.js";
import { Vault } from "../../accounts/vault.js";
import { inTurn } from "../../store/lease.js";
import type { Store } from "../../store/store.js";
import { FORM_HOURS } from "./form-token.js";

/**
 * One form with what was filled into it, and the answer that it got. The answer can hold a secret, so it is encrypted
 * under a key that only the same sending gives again. Neither the store nor the server has that.
 */
export class SentForm<Answer> {
  readonly #store: Store;
  readonly #vault: Vault;
  readonly #key: string;

  /** `content` is all that tells one sending from another, and holds the form's token. */
  constructor(store: Store, vault: Vault, content: unknown) {
    const secret = vault.sign(JSON.stringify(["sent", content]));
    [this.#store, this.#vault, this.#key] = [store, new Vault(secret), hashToken(secret)];
  }

  /** Any other sending of it, to any server, waits until this work has ended. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    return inTurn(this.#store, `form-${this.#key}`, {}, work);
  }

  async earlier(): Promise<{ readonly answer: Answer; readonly at: string } | undefined> {
    const row = await this.#store.db
      .selectFrom("sent_forms")
      .selectAll()
      .where("key", "=", this.#key)
      .executeTakeFirst();
    return row && { answer: JSON.parse(this.#vault.open(row.answer, this.#key)), at: row.created_at };
  }

  async remember(answer: Answer): Promise<void> {
    const { db } = this.#store;
    const row = { answer: this.#vault.seal(JSON.stringify(answer), this.#key), created_at: hoursFromNow(0) };
    await db
      .insertInto("sent_forms")
      .values({ key: this.#key, ...row })
      .onConflict((conflict) => conflict.column("key").doUpdateSet(row))
      .execute();
    await db.deleteFrom("sent_forms").where("created_at", "<", hoursFromNow(-FORM_HOURS)).execute();
  }
}
