import { Option } from "commander";
import { PRESETS } from "../../schedules/presets.js";
import { wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import type { AddFlags } from "../flows/schedules.js";

const flows = () => import("../flows/schedules.js");
const editing = () => import("../../app/schedules/edit-schedules.js");

const SCHEDULE_NAME = "the schedule's name";

export function addSchedule(program: Cli): void {
  const schedule = program.add("schedule", "run checks at set times; a running server or worker fires them");
  schedule
    .add("list", "list the schedules", { isDefault: true })
    .inProject(async (session, workspace) => (await flows()).list(session, workspace));

  schedule
    .add("add", "add a schedule, which fires while a server or worker runs")
    .argument("<NAME>", "a name for the new schedule")
    .addOption(
      new Option("--every <WHEN>", "fire at one of these usual times").choices(Object.keys(PRESETS)).conflicts("cron"),
    )
    .option("--cron <EXPRESSION>", 'fire at this minute, hour, day, month and weekday, such as "30 6 * * 1,4"')
    .option("--zone <NAME>", "read the times in this zone, such as Europe/Berlin (default: this machine's)")
    .option("--suite <FILE_OR_NAME>", "run this suite, which is a file or the name of a suite in the browser")
    .option("--repeat <N>", "ask each question this many times", wholeNumber)
    .option("--catalog", "check the catalog against the data")
    .option("--checks", "run the data checks")
    .inProject(async (session, workspace, name: string, flags: AddFlags) =>
      (await flows()).add(session, workspace, name, flags),
    );

  schedule
    .add("show", "show a schedule, with its last digest")
    .argument("<NAME>", SCHEDULE_NAME)
    .inProject(async (session, workspace, name: string) => (await flows()).show(session, workspace, name));

  schedule
    .add("run", "run a schedule now, and send its digest")
    .argument("<NAME>", SCHEDULE_NAME)
    .inProject(async (session, workspace, name: string) => (await flows()).run(session, workspace, name));

  for (const [action, help] of [
    ["pause", "keep a schedule from firing"],
    ["resume", "let a schedule fire again"],
  ] as const)
    schedule
      .add(action, help)
      .argument("<NAME>", SCHEDULE_NAME)
      .inProject(async (session, workspace, name: string) => {
        const { id } = await (await editing()).pauseSchedule(workspace, name, action === "pause");
        await (await flows()).show(session, workspace, id, { brief: true });
      });

  schedule
    .add("remove", "remove a schedule, and cancel its job")
    .argument("<NAME>", SCHEDULE_NAME)
    .inProject(async (session, workspace, given: string) => {
      const { id, name } = await (await editing()).removeSchedule(workspace, given);
      session.finish({ id, name }, (shown) => `Removed "${shown.name}".`);
    });
}
