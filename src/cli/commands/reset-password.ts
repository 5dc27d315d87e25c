import { Accounts } from "../../accounts/accounts.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function resetPassword(session: Session, email: string): Promise<number> {
  const password = await session.withWorkspace(({ store }) => new Accounts(store.db).resetPassword(email));
  session.finish(
    { email, password },
    (shown) =>
      `${shown.email} is signed out everywhere, and can change this password under Account:\n\n  ${shown.password}`,
  );
  return EXIT.ok;
}
