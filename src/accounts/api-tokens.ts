import type { Kysely } from "kysely";
import { FieldError, InputError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import { list } from "../core/prose.js";
import { audit } from "../store/audit.js";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import type { Account } from "./accounts.js";
import type { Role } from "./members.js";
import { hashToken, newToken } from "./random-token.js";
import { SCOPES, type Scope } from "./scopes.js";

const MAX_NAME = 60;

export interface ApiToken {
  readonly id: string;
  readonly name: string;
  readonly scopes: readonly Scope[];
  readonly account: string;
  readonly createdAt: string;
}

/** Who a request's token speaks for. */
export interface Bearer extends Pick<ApiToken, "name" | "scopes"> {
  readonly workspace: string;
  readonly account: Account;
  readonly role: Role;
}

/** One workspace's tokens for the API. The store keeps only their hashes. */
export class ApiTokens {
  constructor(
    readonly store: Store,
    readonly actor: string,
  ) {}

  /** `secret` is never to be had again. */
  async create(account: string, given: string, wanted: readonly Scope[]): Promise<ApiToken & { secret: string }> {
    const name = given.trim();
    if (!new RegExp(`^[^\\p{Cc}]{1,${MAX_NAME}}$`, "u").test(name))
      throw new FieldError("name", `Give it a name of up to ${MAX_NAME} characters.`);
    const scopes = SCOPES.filter((scope) => scope === "read" || wanted.includes(scope));
    const [id, secret, createdAt] = [newId("t"), `mm_${newToken()}`, new Date().toISOString()];
    const row = { id, name, token: hashToken(secret), account_id: account, scopes: scopes.join(" ") };
    await this.store.transaction(async (store) => {
      await store.insert("api_tokens", [{ ...row, created_at: createdAt }]);
      const detail = `It may ${list(scopes)}.`;
      await audit(store, { actor: this.actor, action: "token-made", subject: id, target: name, detail });
    });
    return { id, name, scopes, account, createdAt, secret };
  }

  /** One account's, or everyone's. */
  async list(account?: string): Promise<ApiToken[]> {
    const own = this.store.select("api_tokens", { account_id: account }).orderBy("created_at");
    const rows = await own
      .select(["id", "name", "scopes", "account_id as account", "created_at as createdAt"])
      .execute();
    return rows.map((row) => ({ ...row, scopes: scopesIn(row.scopes) }));
  }

  revoke(id: string, account?: string, reason?: string): Promise<ApiToken> {
    const { actor } = this;
    return this.store.transaction(async (store) => {
      const token = (await new ApiTokens(store, actor).list(account)).find((own) => own.id === id);
      if (!token) throw new InputError("token_not_found", "There is no such token.");
      await store.delete("api_tokens", { id });
      await audit(store, { actor, action: "token-revoked", subject: id, target: token.name, reason });
      return token;
    });
  }
}

/** Undefined also once its account has left the workspace. */
export async function findBearer(db: Kysely<Tables>, secret: string): Promise<Bearer | undefined> {
  const row = await db
    .selectFrom("api_tokens as t")
    .innerJoin("members as m", (join) =>
      join.onRef("m.workspace_id", "=", "t.workspace_id").onRef("m.account_id", "=", "t.account_id"),
    )
    .innerJoin("accounts as a", "a.id", "t.account_id")
    .select(["t.workspace_id as workspace", "t.name", "t.scopes", "m.role", "a.id", "a.email"])
    .$narrowType<{ role: Role }>()
    .where("t.token", "=", hashToken(secret))
    .executeTakeFirst();
  if (!row) return undefined;
  const { id, email, scopes, ...rest } = row;
  return { ...rest, scopes: scopesIn(scopes), account: { id, email } };
}

function scopesIn(stored: string): Scope[] {
  return SCOPES.filter((scope) => stored.split(" ").includes(scope));
}
