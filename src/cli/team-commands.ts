import type { Command } from "commander";
import { SCOPES } from "../accounts/scopes.js";
import { action, among, port, wholeNumber } from "./arguments.js";

export function addTeamCommands(program: Command): void {
  program
    .command("serve")
    .description("serve the workspace to a browser, and print a link that signs you in")
    .option("--port <N>", "the port (default: 4280, or any free one)", port)
    .option("--host <ADDRESS>", "the address to listen on (default: 127.0.0.1)")
    .option("--no-worker", "leave the jobs to other processes")
    .option("--no-link", "print no link, as where the output is kept as a log")
    .action(action(async () => (await import("./commands/serve.js")).serve));
  program
    .command("worker")
    .description("take jobs and share runs; serve starts one of these itself")
    .action(action(async () => (await import("./commands/worker.js")).worker));
  program
    .command("sign-in")
    .description("print a new link that signs you in as the operator")
    .action(action(async () => (await import("./commands/sign-in.js")).signIn));
  program
    .command("reset-password <EMAIL>")
    .description("give an account a new random password, and print it")
    .action(action(async () => (await import("./commands/reset-password.js")).resetPassword));
  addTokenCommands(program.command("tokens").description("make, list and revoke tokens for the API"));
  addStateCommands(program.command("state").description("back up, restore, move and prune what Metamend has stored"));
}

function addTokenCommands(tokens: Command): void {
  const load = () => import("./commands/tokens.js");
  tokens
    .command("list", { isDefault: true })
    .description("the tokens of the project's own workspace")
    .action(action(async () => (await load()).list));
  tokens
    .command("create <NAME>")
    .description("make a token, and print it once")
    .option("--scope <NAMES>", "beside reading: run, decide or both", among(SCOPES))
    .action(action(async () => (await load()).create));
  tokens
    .command("revoke <ID>")
    .description("end a token")
    .action(action(async () => (await load()).revoke));
}

function addStateCommands(state: Command): void {
  const load = () => import("./commands/state.js");
  state
    .command("backup <FILE>")
    .description("write the whole state, from SQLite or Postgres, as one file")
    .action(action(async () => (await load()).backup));
  state
    .command("restore <FILE>")
    .description("fill an empty store from a backup")
    .action(action(async () => (await load()).restore));
  state
    .command("move")
    .description("copy this folder's SQLite state to the Postgres in METAMEND_DATABASE_URL")
    .action(action(async () => (await load()).move));
  state
    .command("prune")
    .description("remove old runs, in every workspace")
    .option("--days <N>", "older than this (default: retention.runDays)", wholeNumber)
    .option("--dry-run", "only list them")
    .action(action(async () => (await load()).prune));
}
