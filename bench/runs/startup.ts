import { inProject } from "../cli.js";
import { BIN, measure, round, sideBySide, verdict } from "./measure.js";

export async function run() {
  await inProject(async (_, cwd) => {
    const timed =
      (...args) =>
      () =>
        measure([process.execPath, ...args], { cwd });
    const { help, node } = await sideBySide({ help: timed(BIN, "--help"), node: timed("-e", "0") }, 41);
    console.log(`metamend --help: ${help.seconds} s. node -e 0: ${node.seconds} s.`);
    verdict("time against node", round(help.seconds / node.seconds), help.seconds <= 3 * node.seconds, "at most 3");
  });
}
