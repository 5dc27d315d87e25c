import type { HealOptions } from "../../app/healing/heal-run.js";
import { count } from "../../core/prose.js";
import { budget, model } from "../arguments.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";

export function addHeal(program: Cli): void {
  program
    .add("heal", "draft and try proposals for the last run's gaps")
    .option("--run <RUN>", "heal this run (default: the last)")
    .addOption(model())
    .addOption(budget())
    .inReview(async (session, workspace, flags: HealOptions) => {
      const { healRun } = await import("../../app/healing/heal-run.js");
      const { usageLine } = await import("../../reports/score.js");
      const { renderUndrafted } = await import("../../reports/terminal/proposal-report.js");
      const { showProposals, waitingLine } = await import("../flows/proposal-outcome.js");
      const healing = await healRun(workspace, { ...flags, ...session.listeners("Drafting and trying") });
      const { run, proposals, undrafted, outage, usage } = healing;
      const { status, note } = await workspace.runs.record(run);
      if (status !== "finished") session.note(`${run} did not finish, so it may have more gaps. ${note ?? ""}`.trim());
      await showProposals(session, workspace, proposals);
      session.show(undrafted, renderUndrafted);
      if (outage) session.note(`The trials stopped. ${outage}`);
      session.finishList(proposals, waitingLine, `Nothing to propose for ${run}.`);
      if (usage.calls > 0)
        session.say(`This took ${usageLine(usage)}, of a budget of ${count(healing.budget, "call")}.`);
      if (proposals.length > 0) session.next("Review", "review");
      return outage || undrafted.some((gap) => gap.outage) ? EXIT.outage : EXIT.ok;
    });
}
