import type { Check } from "../../app/project/doctor.js";
import { InputError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import type { Layout } from "../../reports/terminal/layout.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";

const UNTRIED =
  'No check failed, but nothing was written to DataHub. Before you approve, run "metamend doctor --round-trip URN".';

export function addDoctor(program: Cli): void {
  program
    .add("doctor", "check the warehouse, the catalog, the model and your agent")
    .option("--round-trip <URN>", "also write to this scratch dataset in DataHub, read it back and revert")
    .withoutRecovery()
    .inProject(async (session, workspace, { roundTrip }: { roundTrip?: string }) => {
      const { diagnoseSetup } = await import("../../app/project/doctor.js");
      const { checks, errors, ready } = await diagnoseSetup(workspace, roundTrip, (one) =>
        session.show(one, renderCheck),
      );
      const failed = checks.filter(({ status }) => status === "fail").length;
      const passed = ready ? "Ready." : UNTRIED;
      session.finish({ ok: failed === 0, checks }, () => (failed === 0 ? passed : `${count(failed, "check")} failed.`));
      if (errors.some((error) => error instanceof InputError)) return EXIT.badInput;
      return errors.length > 0 ? EXIT.outage : failed > 0 ? EXIT.failed : EXIT.ok;
    });
}

function renderCheck({ name, status, message, next }: Check, layout: Layout): string {
  const { color } = layout;
  const paint = { ok: color.green, warn: color.yellow, fail: color.red, skipped: color.dim }[status];
  return layout.table([
    [`${paint(status.padEnd(7))}  ${name.padEnd(12)}`, next ? `${message}\n${color.cyan(next)}` : message],
  ]);
}
