import type { Kysely } from "kysely";
import { FieldError, InputError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import type { Account } from "./accounts.js";
import type { Role } from "./members.js";
import { SCOPES, type Scope } from "./scopes.js";
import { hashToken, newToken } from "./tokens.js";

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
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** `secret` is never to be had again. */
  async create(account: string, given: string, wanted: readonly Scope[]): Promise<ApiToken & { secret: string }> {
    const name = given.trim();
    if (!new RegExp(`^[^\\p{Cc}]{1,${MAX_NAME}}$`, "u").test(name))
      throw new FieldError("name", `Give it a name of up to ${MAX_NAME} characters.`);
    const scopes = SCOPES.filter((scope) => scope === "read" || wanted.includes(scope));
    const [id, secret, createdAt] = [newId("t"), `mm_${newToken()}`, new Date().toISOString()];
    const row = {
      id,
      name,
      token: hashToken(secret),
      account_id: account,
      scopes: scopes.join(" "),
      created_at: createdAt,
    };
    await this.#store.db
      .insertInto("api_tokens")
      .values({ workspace_id: this.#store.workspaceId, ...row })
      .execute();
    return { id, name, scopes, account, createdAt, secret };
  }

  /** One account's, or everyone's. */
  async list(account?: string): Promise<ApiToken[]> {
    const { db, workspaceId } = this.#store;
    const rows = await db
      .selectFrom("api_tokens")
      .selectAll()
      .where("workspace_id", "=", workspaceId)
      .orderBy("created_at")
      .execute();
    return rows
      .filter(({ account_id }) => (account ?? account_id) === account_id)
      .map(({ id, name, scopes, account_id, created_at }) => ({
        id,
        name,
        scopes: scopesIn(scopes),
        account: account_id,
        createdAt: created_at,
      }));
  }

  async revoke(id: string, account?: string): Promise<ApiToken> {
    const token = (await this.list(account)).find((own) => own.id === id);
    if (!token) throw new InputError("token_not_found", "There is no such token.");
    const { db, workspaceId: workspace_id } = this.#store;
    await db
      .deleteFrom("api_tokens")
      .where((row) => row.and({ workspace_id, id }))
      .execute();
    return token;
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
  return (
    row && {
      workspace: row.workspace,
      name: row.name,
      role: row.role,
      scopes: scopesIn(row.scopes),
      account: { id: row.id, email: row.email },
    }
  );
}

function scopesIn(stored: string): Scope[] {
  return SCOPES.filter((scope) => stored.split(" ").includes(scope));
}
