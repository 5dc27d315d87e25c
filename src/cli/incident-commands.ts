import { type Command, Option } from "commander";
import { OPTIONS, STACKS } from "../incidents/choices.js";
import { action, among, model } from "./arguments.js";

const stack = (): Option =>
  new Option(
    "--stack <NAMES>",
    `write files for ${STACKS.join(", ")} (repeatable; default: incidents.stacks)`,
  ).argParser(among(STACKS));

export function addIncidentCommands(program: Command): void {
  const incidents = program.command("incidents").description("turn failing data checks into repairs to review");
  const load = () => import("./commands/incidents.js");
  incidents
    .command("scan", { isDefault: true })
    .description("read the checks' latest results, open and resolve incidents, and draft repairs (the default)")
    .option("--dbt <TARGET_DIR>", "read dbt's results there, in place of the catalog's checks")
    .addOption(stack())
    .addOption(model())
    .action(action(async () => (await load()).scan));
  incidents
    .command("list")
    .description("list the incidents, and read no check")
    .action(action(async () => (await load()).list));
  incidents
    .command("show <ID>")
    .description("one incident, with its failing rows and its lineage")
    .action(action(async () => (await load()).show));
  incidents
    .command("repair <ID>")
    .description("draft its repair again, with another option or for other stacks")
    .addOption(new Option("--option <NAME>", "what the repair does").choices(Object.keys(OPTIONS)))
    .addOption(stack())
    .addOption(model())
    .action(action(async () => (await load()).repair));
  incidents
    .command("dismiss <ID>")
    .description("end an incident without a pass")
    .requiredOption("--reason <TEXT>", "why")
    .action(action(async () => (await load()).dismiss));
  incidents
    .command("outbox")
    .description("send the notices that wait for the webhook, and list what is left")
    .action(action(async () => (await load()).outbox));
}
