import type { Store } from "../store/store.js";

/** The catalog's owners, people or teams, that a member has said they stand for. Undefined until they have said. */
export async function ownersOf(store: Store, account_id: string): Promise<string[] | undefined> {
  const [member] = await store.rows("members", { account_id });
  return member?.owners ? JSON.parse(member.owners) : undefined;
}

export async function saveOwners(store: Store, account_id: string, owners: readonly string[]): Promise<void> {
  await store.update("members", { account_id }, { owners: JSON.stringify(owners) });
}
