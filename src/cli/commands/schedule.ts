import { Option } from "commander";
import { PRESETS } from "../../schedules/presets.js";
import { wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import type { AddFlags } from "../flows/schedules.js";

const flows = () => import("../flows/schedules.js");
const editing = () => import("../../app/schedules/edit-schedules.js");

export function addSchedule(program: Cli): void {
  const schedule = program.add("schedule", "run checks at set times; a running server or worker fires them");
  schedule
    .add("list", "the schedules, with their next times and last outcomes", { isDefault: true })
    .inProject(async (session, workspace) => (await flows()).list(session, workspace));

  schedule
    .add("add <NAME>", "add one, which fires only while serve or worker is running")
    .addOption(new Option("--every <WHEN>", "a usual time").choices(Object.keys(PRESETS)).conflicts("cron"))
    .option("--cron <EXPRESSION>", 'minute, hour, day, month and weekday, such as "30 6 * * 1,4"')
    .option("--zone <NAME>", "its time zone, such as Europe/Berlin (default: this machine's)")
    .option("--suite <FILE_OR_NAME>", "run this suite: a file, or one that the pages hold")
    .option("--repeat <N>", "ask each question this many times", wholeNumber)
    .option("--catalog", "check the catalog against the data")
    .option("--checks", "run the data checks")
    .inProject(async (session, workspace, name: string, flags: AddFlags) =>
      (await flows()).add(session, workspace, name, flags),
    );

  schedule
    .add("show <NAME>", "one schedule, with its last digest")
    .inProject(async (session, workspace, name: string) => (await flows()).show(session, workspace, name));

  schedule
    .add("run <NAME>", "run one now, in this process, and send its digest")
    .inProject(async (session, workspace, name: string) => (await flows()).run(session, workspace, name));

  for (const [action, help] of [
    ["pause", "keep one from firing"],
    ["resume", "let it fire again"],
  ])
    schedule.add(`${action} <NAME>`, `${help}`).inProject(async (session, workspace, name: string) => {
      const { id } = await (await editing()).pauseSchedule(workspace, name, action === "pause");
      await (await flows()).show(session, workspace, id, { brief: true });
    });

  schedule
    .add("remove <NAME>", "remove one, and cancel its job")
    .inProject(async (session, workspace, given: string) => {
      const { id, name } = await (await editing()).removeSchedule(workspace, given);
      session.finish({ id, name }, (shown) => `Removed "${shown.name}".`);
    });
}
