import { InputError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import type { Copied } from "../../server/backup.js";
import { wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import type { Session } from "../session.js";

const KEY = "METAMEND_SECRET_KEY, or .metamend/secret.key";

const copying = () => import("../../server/backup.js");

function finish(session: Session, copied: Copied, keyAdvice: string): void {
  session.finish(copied, ({ from, to, rows }, layout) => {
    const counted = ["workspace", "account", "run", "proposal"].map((noun) => count(rows[`${noun}s`] ?? 0, noun));
    return layout.paragraph(`Copied ${list(counted)}, with all that belongs to them, from ${from} to ${to}.`);
  });
  if (Number(copied.rows.workspaces) > 1) session.note(keyAdvice);
}

export function addState(program: Cli): void {
  const state = program.add("state", "back up, restore, move and prune what Metamend has stored");
  state
    .add("backup", "write the whole state to one file")
    .argument("<FILE>", "the file to write, which must be new")
    .withoutRecovery()
    .inProject(async (session, workspace, file: string) => {
      const copied = await (await copying()).backUp(workspace, session.path(file));
      finish(session, copied, `The key is not in it. Keep that too, apart: ${KEY}.`);
    });

  state
    .add("restore", "fill an empty store from a backup")
    .argument("<FILE>", "a file that state backup wrote")
    .withoutRecovery()
    .inProject(async (session, { place }, file: string) => {
      const copied = await (await copying()).restore(place, session.path(file));
      finish(session, copied, `Users' workspaces open only with the key that the backup was made under: ${KEY}.`);
    });

  state
    .add("move", "copy this folder's SQLite state to the Postgres in METAMEND_DATABASE_URL")
    .runs(async (session) => {
      const advice = `Users' workspaces need the key that they were saved under (${KEY}). Give it to every server and worker as METAMEND_SECRET_KEY.`;
      finish(session, await (await copying()).moveToPostgres(session.place), advice);
    });

  state
    .add("prune", "remove old runs, in every workspace")
    .option("--days <N>", "remove runs that are older than this many days (default: retention.runDays)", wholeNumber)
    .option("--dry-run", "list those runs, and remove none")
    .inProject(async (session, { settings, store }, flags: { days?: number; dryRun?: boolean }) => {
      const days = flags.days ?? settings.retention.runDays;
      if (days === undefined) throw new InputError("usage", "Give --days, or set retention.runDays.");
      const runs = await (await import("../../server/worker/housekeeping.js")).pruneAll(store.db, days, flags.dryRun);
      const did = `${flags.dryRun ? "Would remove" : "Removed"} ${count(runs.length, "run")}`;
      session.finish({ runs }, () => [`${did} older than ${count(days, "day")}.`, ...runs].join("\n  "));
    });
}
