import { join } from "node:path";
import { STATE_FOLDER } from "../../app/project/settings.js";
import { InputError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { backUp, type Copied, moveToPostgres, restore as restoreState } from "../../server/backup.js";
import { pruneAll } from "../../server/worker/housekeeping.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

function finish(session: Session, copied: Copied, keyAdvice: string): number {
  session.finish(copied, ({ from, to, rows }, layout) => {
    const counted = ["workspace", "account", "run", "proposal"].map((noun) => count(rows[`${noun}s`] ?? 0, noun));
    return layout.paragraph(`Copied ${list(counted)}, with all that belongs to them, from ${from} to ${to}.`);
  });
  if (Number(copied.rows.workspaces) > 1) session.note(keyAdvice);
  return EXIT.ok;
}

const KEY = `METAMEND_SECRET_KEY, or ${join(STATE_FOLDER, "secret.key")}`;

export function backup(session: Session, file: string): Promise<number> {
  return session.withWorkspace(
    async (workspace) =>
      finish(
        session,
        await backUp(workspace, session.path(file)),
        `The key is not in it. Keep that too, apart: ${KEY}.`,
      ),
    { recovers: false },
  );
}

export function restore(session: Session, file: string): Promise<number> {
  return session.withWorkspace(
    async () =>
      finish(
        session,
        await restoreState(session.place, session.path(file)),
        `Users' workspaces open only with the key that the backup was made under: ${KEY}.`,
      ),
    { recovers: false },
  );
}

export async function move(session: Session): Promise<number> {
  return finish(
    session,
    await moveToPostgres(session.place),
    `Users' workspaces need the key that they were saved under (${KEY}). Give it to every server and worker as METAMEND_SECRET_KEY.`,
  );
}

export function prune(session: Session, flags: { days?: number; dryRun?: boolean }): Promise<number> {
  return session.withWorkspace(async ({ settings, store: { db } }) => {
    const days = flags.days ?? settings.retention.runDays;
    if (days === undefined) throw new InputError("usage", "Give --days, or set retention.runDays.");
    const runs = await pruneAll(db, days, flags.dryRun);
    session.finish(
      { runs },
      () =>
        `${flags.dryRun ? "Would remove" : "Removed"} ${count(runs.length, "run")} older than ${count(days, "day")}.${runs.map((id) => `\n  ${id}`).join("")}`,
    );
    return EXIT.ok;
  });
}
