// Preloaded into the command line. It kills its own process as soon as the store's Nth commit has landed.
import Database from "better-sqlite3";

const { prepare } = Database.prototype;
let left = Number(process.env.DIE_AT_COMMIT);

Database.prototype.prepare = function (sql) {
  const statement = prepare.call(this, sql);
  if (sql !== "commit" || --left !== 0) return statement;
  statement.run();
  process.kill(process.pid, "SIGKILL");
};
